// The table's microphone: raw sound to the server, which transcribes it.

import { socketTo } from "./api.js";
import { toast } from "./crier.js";
import { h } from "./dom.js";
import { button } from "./parts/controls.js";
import { t } from "./words.js";

let state = "start";
let stop = () => {};

export function microphoneButton(at) {
  const toggle = () => (state === "start" ? start(at) : stop());
  const look = state === "stop" ? "live" : "";
  return button(t(`microphone.${state}`), toggle, { icon: "microphone", look, key: "microphone" });
}

export function stopMicrophone() {
  stop();
}

async function start(at) {
  if (!navigator.mediaDevices) {
    return at.open(() => ({
      title: t("microphone.start"),
      body: h("p", t("microphone.insecure")),
    }));
  }
  const context = new AudioContext();
  let stream, socket;
  const end = () => {
    stream?.getTracks().forEach((track) => track.stop());
    if (context.state === "closed") return;
    context.close();
    if (socket) socket.onclose = null;
    socket?.close();
    stop = () => {};
    state = "start";
    queueMicrotask(() => at.draw());
  };
  stop = end;
  state = "starting";
  at.draw();
  try {
    stream = await navigator.mediaDevices.getUserMedia({ audio: { channelCount: 1 } });
    if (stop !== end) return end();
    await context.audioWorklet.addModule("/static/js/pcm-worklet.js");
    if (stop !== end) return;
  } catch {
    end();
    return toast(t("microphone.denied"));
  }
  let explained = false;
  socket = socketTo(at.code, "microphone");
  socket.onopen = () => socket.send(JSON.stringify({ token: at.token, rate: context.sampleRate }));
  socket.onclose = stream.getTracks()[0].onended = () => {
    end();
    if (!explained) toast(t("microphone.stopped"));
  };
  socket.onmessage = ({ data }) => {
    const { type, message } = JSON.parse(data);
    explained = type === "notice" && state === "starting";
    if (type === "notice") return toast(message);
    const packer = new AudioWorkletNode(context, "pcm", { numberOfOutputs: 0 });
    packer.port.onmessage = (event) => socket.send(event.data);
    context.createMediaStreamSource(stream).connect(packer);
    state = "stop";
    at.draw();
  };
}

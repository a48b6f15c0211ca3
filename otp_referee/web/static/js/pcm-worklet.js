// Packs the microphone's sound into chunks of 16-bit samples, on the browser's audio thread.

const CHUNK = 4096;

class Packer extends AudioWorkletProcessor {
  chunk = new Int16Array(CHUNK);
  filled = 0;

  process([[samples = []]]) {
    for (const sample of samples) {
      this.chunk[this.filled++] = 32767 * Math.max(-1, Math.min(1, sample));
      if (this.filled === CHUNK) {
        this.port.postMessage(this.chunk.slice().buffer);
        this.filled = 0;
      }
    }
    return true;
  }
}

registerProcessor("pcm", Packer);

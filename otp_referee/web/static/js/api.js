// Plain requests to the server. A refusal is thrown, with its message and status.

const PATIENCE = 30000;

export async function call(method, path, options = {}) {
  const { body, token } = options;
  const response = await fetch(path, {
    method,
    headers: {
      "Accept-Language": document.documentElement.lang,
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    signal: AbortSignal.timeout(PATIENCE),
    body: body instanceof Blob ? body : JSON.stringify(body),
  });
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(), answer, { status: response.status });
  return answer;
}

export function socketTo(code, name) {
  return new WebSocket(`${location.origin.replace("http", "ws")}/api/tables/${code}/${name}`);
}

// Plain requests to the server. A refusal is thrown, with its message and status.

export async function call(method, path, { body, token } = {}) {
  const response = await fetch(path, {
    method,
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    body: body instanceof Blob ? body : JSON.stringify(body),
  });
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(answer.message), { status: response.status });
  return answer;
}

export function socketTo(code, name) {
  return new WebSocket(`ws://${location.host}/api/tables/${code}/${name}`);
}

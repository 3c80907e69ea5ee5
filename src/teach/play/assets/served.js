/* global Problem, startPage */

/** @type {Ask} Hanging up stops the server's search. */
async function askServer(topic, matter, signal) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(matter) };
  const response = await fetch(`/api/${topic}`, { ...request, signal }).catch(() => undefined);
  const text = await response?.text().catch(() => undefined);
  if (!response || text === undefined) {
    throw new DOMException("The server does not answer. Is gadgetry play still running?", "NetworkError");
  }
  if (response.ok) return JSON.parse(text);
  const isJson = response.headers.get("Content-Type") === "application/json";
  throw new Problem(isJson ? JSON.parse(text) : { error: text });
}

startPage({ ask: askServer, isTable: false });

// Following a solve that is under way.
import { call } from "./calling.js";

const SLOWEST_MS = 1000;

export function doing({ stage, stopping, iterations, exploitability, share }) {
  if (stopping) return "Stopping. What it has so far will be kept.";
  if (stage === "waiting") return "Waiting for the solver.";
  if (!iterations) return "Getting ready. The first solve on a new install takes up to a minute longer.";
  return exploitability === null ? `Solving: ${Math.round(100 * share)}%` : `Solving: within ${exploitability.toFixed(2)}% of the pot of perfect play so far.`;
}

/** Gives the last reply, once the solve has ended or is gone. `onReply` hears of the others. */
export async function follow(url, onReply) {
  for (let pause = 150; ; pause = Math.min(pause * 1.2, SLOWEST_MS)) {
    const reply = await call(url);
    if (reply.status < 500 || ["done", "failed"].includes(reply.value?.stage)) return reply;
    onReply(reply);
    await new Promise((resume) => setTimeout(resume, pause));
  }
}

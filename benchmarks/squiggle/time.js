// For each program on a line of input, prints the milliseconds it took and its two percentiles.
import { createInterface } from "node:readline";
import { run } from "@quri/squiggle-lang";

const environment = { sampleCount: 10_000, xyPointLength: 1000, seed: "oddsheet" };

for await (const program of createInterface({ input: process.stdin })) {
  const start = performance.now();
  const { result } = await run(program, { environment });
  const taken = performance.now() - start;
  if (!result.ok) throw new Error(String(result.value));
  console.log(JSON.stringify([taken, ...result.value.result.asJS()]));
}

// Works out which jobs of a workflow GitHub would start. Nothing is run.
import { holds } from "./expressions.mjs";

const needsOf = (job) => [job.needs ?? []].flat();

// jobResults returns success, failure or skipped for each job. A step fails if fails(step) says so,
// and a job that succeeds has the outputs that are given under its name.
export function jobResults(workflow, github, fails, outputs = {}) {
  const results = {};
  const ancestors = (name) => needsOf(workflow.jobs[name]).flatMap((needed) => [needed, ...ancestors(needed)]);
  const seen = (name) => ({ result: result(name), outputs: (result(name) === "success" && outputs[name]) || {} });

  function result(name) {
    const job = workflow.jobs[name];
    return (results[name] ??= decide(job, ancestors(name).map(result)));
  }

  function decide(job, earlier) {
    const contexts = { github, vars: {}, steps: {}, needs: Object.fromEntries(needsOf(job).map((name) => [name, seen(name)])) };
    if (!holds(job.if, contexts, earlier)) return "skipped";
    const failed = (job.steps ?? []).some((step) => fails(step) && holds(step.if, contexts, []) && !step["continue-on-error"]);
    return failed && !job["continue-on-error"] ? "failure" : "success";
  }

  Object.keys(workflow.jobs).forEach(result);
  return results;
}

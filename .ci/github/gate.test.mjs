// Tests the job conditions of the manual's workflows with GitHub's expression evaluator.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { interpolate } from "./expressions.mjs";
import { jobResults } from "./jobs.mjs";
import { documented, fixture, isCheckout, isSweeplint, withRecipe } from "./samples.mjs";

const project = process.env.PROJECT;
const { workflows } = documented(project);

function pullRequest({ action = "labeled", from = "acme/bench", sha = "a1", event_name = "pull_request", run_id = 1 } = {}) {
  const label = { name: "sweep" };
  const pull_request = { number: 42, draft: false, labels: [label], head: { sha, repo: { full_name: from } } };
  return { event_name, run_id, repository: "acme/bench", event: { action, pull_request, label: action === "labeled" ? label : undefined } };
}
const landing = (event_name, run_id = 1) => ({ event_name, run_id, repository: "acme/bench", ref: "refs/heads/main", sha: "b2", event: {} });

const green = () => false;
const redLint = (step) => isSweeplint(step) && step.with?.["fail-on"] !== "never";
const redValidation = (step) => step.name === "validate";
const starts = (job, workflow, github, fails) => jobResults(workflow, github, fails)[job] !== "skipped";

for (const action of ["labeled", "synchronize"]) {
  const github = pullRequest({ action });

  test(`${action}: behind a lint job, a red lint starts the GPUs and skips the repository's own check`, () => {
    const jobs = { lint: { steps: [{ uses: "acme/sweeplint@v1" }] }, "check-changelog": { needs: "lint" } };
    assert.equal(starts("gpus", fixture("sweep"), github, redValidation), false);
    const results = jobResults(withRecipe(fixture("sweep"), { jobs }), github, (step) => redLint(step) || redValidation(step));
    assert.deepEqual([results.lint, results["check-changelog"], results.gpus], ["failure", "skipped", "success"]);
  });

  test(`${action}: with the recipe, the GPUs start only if both checks pass`, () => {
    assert.equal(starts("gpus", workflows.sweep, github, green), true);
    assert.equal(starts("gpus", workflows.sweep, github, redLint), false);
    assert.equal(starts("gpus", workflows.sweep, github, redValidation), false);
  });
}

test("the recipe leaves the sweep of a push alone", () => {
  assert.equal(starts("gpus", workflows.sweep, landing("push"), redLint), true);
});

test("a fork's sweep is dispatched only if the lint passes", () => {
  const github = pullRequest({ event_name: "pull_request_target", from: "visitor/bench" });
  assert.equal(starts("dispatch", fixture("fork"), github, redLint), true);
  assert.equal(starts("dispatch", workflows.fork, github, green), true);
  assert.equal(starts("dispatch", workflows.fork, github, redLint), false);
});

test("a fork is linted without a write token, a checkout of its files, or the required check's name", () => {
  const linting = Object.entries(workflows.fork.jobs).filter(([, job]) => job.steps.some(isSweeplint));
  assert.equal(linting.length, 1);
  const [[name, job]] = linting;
  assert.deepEqual(job.permissions, { contents: "read" });
  assert.equal(job.steps.find(isCheckout).with.ref, undefined);
  assert.equal(workflows.check.jobs[job.name ?? name], undefined);
});

test("no gate switches a safe default off", () => {
  const steps = [workflows.check, workflows.sweep, workflows.fork].flatMap((workflow) => Object.values(workflow.jobs).flatMap((job) => job.steps));
  const overridden = (step) => ["config-from", "learn", "online"].filter((input) => step.with?.[input] !== undefined);
  assert.deepEqual(steps.filter(isSweeplint).map(overridden), [[], [], []]);
});

test("only runs for one commit of a pull request share a concurrency group, and none is cancelled midway", () => {
  const { concurrency } = workflows.check;
  const group = (github) => interpolate(concurrency.group, { github });
  assert.equal(group(pullRequest({ run_id: 1 })), group(pullRequest({ run_id: 2, action: "edited" })));
  const apart = [pullRequest(), pullRequest({ sha: "c3", run_id: 2 }), landing("push", 3), landing("push", 4), landing("merge_group", 5), landing("merge_group", 6)];
  assert.equal(new Set(apart.map(group)).size, apart.length);
  assert.equal(concurrency["cancel-in-progress"], false);
});

test("no sample names an address of sweeplint that somebody could register", () => {
  const steps = Object.values(workflows).flatMap((workflow) => Object.values(workflow.jobs).flatMap((job) => job.steps));
  assert.deepEqual(new Set(steps.filter(isSweeplint).map((step) => step.uses)), new Set(["<your-org>/sweeplint@<commit>"]));
});

test("every other action is pinned to a commit, with its tag beside it", () => {
  for (const file of ["action.yml", ".github/workflows/release.yml", "docs/required-check.md"]) {
    const lines = readFileSync(`${project}/${file}`, "utf8").match(/(?<=^[ -]*uses: ).*/gm);
    for (const uses of lines.filter((line) => !isSweeplint({ uses: line }))) {
      assert.match(uses, /@[0-9a-f]{40} # v\d+\.\d+\.\d+$/, file);
    }
  }
});

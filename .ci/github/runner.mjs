// Runs steps in the current folder as GitHub's runner would, with substitutes for third-party actions.
//
//   node runner.mjs action INPUT=VALUE...   the action
//   node runner.mjs job WORKFLOW JOB        a workflow's job
//
// The script reads GitHub's usual variables from the environment, and also:
//   STANDIN_ACTION             the action's folder
//   STANDIN_ACTION_REPOSITORY  the action's OWNER/NAME; empty for a local action
//   STANDIN_CACHE              the folder that holds the cache's entries
//   STANDIN_GO                 the folder that setup-go puts on the PATH
import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { holds, interpolate } from "./expressions.mjs";
import { isSweeplint, readYaml } from "./samples.mjs";

const { env } = process;
const files = mkdtempSync(`${env.RUNNER_TEMP}/runner-`);
const pathFile = `${files}/path`;
const outputFile = `${files}/output`;
const lines = (file) => readFileSync(file, "utf8").split("\n").filter(Boolean);
const pair = (text) => text.match(/^([^=]+)=(.*)$/s).slice(1);

const github = {
  event: env.GITHUB_EVENT_PATH ? JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, "utf8")) : {},
  base_ref: env.GITHUB_BASE_REF,
  repository: env.GITHUB_REPOSITORY,
  token: "the-token",
};

// execute returns a program's exit status.
function execute([program, ...args], variables = {}) {
  const PATH = [...lines(pathFile).reverse(), env.PATH].join(":");
  const { status } = spawnSync(program, args, { stdio: "inherit", env: { ...env, ...variables, PATH, GITHUB_PATH: pathFile, GITHUB_OUTPUT: outputFile } });
  return status ?? 1;
}

const entry = (key) => `${env.STANDIN_CACHE}/${key}.tgz`;
const newestKey = (prefix) =>
  readdirSync(env.STANDIN_CACHE)
    .map((name) => basename(name, ".tgz"))
    .filter((key) => key.startsWith(prefix))
    .sort((a, b) => statSync(entry(b)).mtimeMs - statSync(entry(a)).mtimeMs)[0];
const standIns = {
  "actions/checkout": () => 0, // the current folder already is the checkout
  "actions/setup-go": () => {
    appendFileSync(pathFile, `${env.STANDIN_GO}\n`);
    return 0;
  },
  "actions/cache/save": ({ key, path }) => execute(["tar", "-czf", entry(key), "-C", dirname(path), basename(path)]),
  "actions/cache/restore": ({ key, path, "restore-keys": prefix }) => {
    const matched = existsSync(entry(key)) ? key : prefix && newestKey(prefix);
    if (!matched) return 0; // a cache miss sets no output
    writeFileSync(outputFile, `cache-hit=${matched === key}\ncache-matched-key=${matched}\n`);
    return execute(["tar", "-xzf", entry(matched), "-C", dirname(path)]);
  },
};

function runStep(step, contexts, variables) {
  const expand = (values) => Object.fromEntries(Object.entries(values ?? {}).map(([name, value]) => [name, interpolate(value, contexts)]));
  if (isSweeplint(step)) return runAction(expand(step.with));
  if (step.run) return execute(["bash", "-eo", "pipefail", "-c", interpolate(step.run, contexts)], { ...variables, ...expand(step.env) });
  const [name] = step.uses.split("@");
  console.log(`uses ${name}`);
  return standIns[name](expand(step.with));
}

// runSteps returns the exit status of the first step that fails.
function runSteps(steps, contexts, variables) {
  const seen = { ...contexts, steps: {} };
  let status = 0;
  for (const step of steps) {
    writeFileSync(outputFile, "");
    let outcome = "skipped";
    if (holds(step.if, seen, status ? ["failure"] : [])) {
      const own = runStep(step, seen, variables);
      outcome = own ? "failure" : "success";
      status ||= own;
    }
    if (step.id) seen.steps[step.id] = { outcome, outputs: Object.fromEntries(lines(outputFile).map(pair)) };
  }
  return status;
}

function runAction(given) {
  const action = readYaml(`${env.STANDIN_ACTION}/action.yml`);
  const inputs = Object.fromEntries(Object.entries(action.inputs).map(([name, input]) => [name, given[name] ?? input.default ?? ""]));
  const contexts = { inputs, github: { ...github, action_repository: env.STANDIN_ACTION_REPOSITORY } };
  return runSteps(action.runs.steps, contexts, { GITHUB_ACTION_PATH: env.STANDIN_ACTION });
}

writeFileSync(pathFile, "");
const [kind, ...args] = process.argv.slice(2);
const start = performance.now();
process.exitCode = kind === "job" ? runSteps(readYaml(args[0]).jobs[args[1]].steps, { github }) : runAction(Object.fromEntries(args.map(pair)));
console.log(`the steps took ${Math.round(performance.now() - start)} ms`);

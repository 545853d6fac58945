// Extracts the workflow samples from the manual, and combines them as a reader would.
// As a command, the script writes each sample as a whole workflow: node samples.mjs PROJECT FOLDER
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parse, stringify } from "yaml";

export const readYaml = (file) => parse(readFileSync(file, "utf8"));
export const isSweeplint = (step) => /\/sweeplint(@|$)/.test(step.uses ?? "");
export const isCheckout = (step) => step.uses?.startsWith("actions/checkout@");
export const fixture = (name) => readYaml(new URL(`fixtures/${name}.yml`, import.meta.url));

// samplesOf returns a page's YAML blocks by the heading above each.
function samplesOf(page) {
  const samples = {};
  let heading;
  for (const [, title, block] of readFileSync(page, "utf8").matchAll(/^#+ ([^\n]+)$|^```yaml\n(.*?)^```$/gms)) {
    if (title) heading = title;
    else if (samples[heading]) throw new Error(`${page} has two samples under "${heading}", and only one would be tested`);
    else samples[heading] = parse(block);
  }
  return samples;
}

// withRecipe adds the jobs of a sample to a workflow. An existing job gets the sample's fields, and the sample's steps after its checkout.
export function withRecipe(workflow, recipe) {
  const jobs = structuredClone(workflow.jobs);
  for (const [name, { steps = [], ...fields }] of Object.entries(recipe.jobs)) {
    const job = (jobs[name] = { steps: [], ...jobs[name], ...fields });
    job.steps.splice(job.steps.findIndex(isCheckout) + 1, 0, ...steps);
  }
  return { ...workflow, jobs };
}

export function documented(project) {
  const gate = samplesOf(`${project}/docs/required-check.md`);
  const recipes = { sweep: gate["Branches of the repository"], fork: gate["Forks"] };
  const workflows = {
    check: gate["Required check"],
    sweep: withRecipe(fixture("sweep"), recipes.sweep),
    fork: withRecipe(fixture("fork"), recipes.fork),
    suggestions: samplesOf(`${project}/docs/required-check.md`).reviewdog,
  };
  return { recipes, workflows };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [project, folder] = process.argv.slice(2);
  for (const [name, workflow] of Object.entries(documented(project).workflows)) {
    writeFileSync(`${folder}/${name}.yml`, stringify(workflow, { lineWidth: 0 }));
  }
}

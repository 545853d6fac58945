// Evaluates the expressions of a workflow with GitHub's own evaluator.
import { data, Evaluator, Lexer, Parser } from "@actions/expressions";
import { truthy } from "@actions/expressions/result";

function evaluate(expression, contexts, status = {}) {
  const functions = Object.entries(status).map(([name, value]) => ({ name, minArgs: 0, maxArgs: 0, call: () => new data.BooleanData(value) }));
  const tree = new Parser(new Lexer(expression).lex().tokens, Object.keys(contexts), functions).parse();
  const values = JSON.parse(JSON.stringify(contexts), data.reviver);
  return new Evaluator(tree, values, new Map(functions.map((f) => [f.name, f]))).evaluate();
}

// interpolate replaces each ${{ }} in a value.
export function interpolate(value, contexts) {
  return String(value).replace(/\$\{\{(.*?)\}\}/gs, (_, expression) => evaluate(expression, contexts).coerceString());
}

// holds evaluates an if: condition, given the results of earlier jobs or steps.
// A condition without a status function is true only if all earlier jobs or steps have succeeded.
export function holds(condition, contexts, earlier) {
  const expression = String(condition ?? "true").trim().replace(/^\$\{\{(.*)\}\}$/s, "$1");
  const status = { always: true, cancelled: false, success: earlier.every((result) => result === "success"), failure: earlier.includes("failure") };
  const namesStatus = /\b(always|cancelled|success|failure)\s*\(/i.test(expression);
  return (namesStatus || status.success) && truthy(evaluate(expression, contexts, status));
}

package recipemismatch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// The recipe fields and benchmark client variables that the workflow fills in from the config.
// The workflow refuses a recipe that sets them.
const (
	reservedFields = "model.path model.container model.precision identity.model.repo identity.container.image " +
		"benchmark.concurrencies telemetry.enabled telemetry.dcgm_exporter.port telemetry.cpu_power_exporter"
	singleNodeFields = "telemetry.required"

	reservedVariables = "MODEL CONC CONC_LIST IMAGE MODEL_PREFIX FRAMEWORK PRECISION DISAGG DURATION MAX_MODEL_LEN KV_OFFLOAD_BACKEND " +
		"KV_OFFLOAD_BACKEND_METADATA ROUTER_METADATA KV_P2P_TRANSFER POWER REQUIRE_POWER IS_AGENTIC SCENARIO_TYPE RUN_EVAL EVAL_ONLY"
	fixedVariables      = "ISL OSL RANDOM_RANGE_RATIO USE_CHAT_TEMPLATE"
	agenticVariables    = "RESULT_DIR AGENTIC_OUTPUT_DIR HF_HUB_CACHE HUGGINGFACE_HUB_CACHE ENABLE_AGENTX_POWER AIPERF_DATASET_MMAP_CACHE_DIR"
	singleNodeVariables = "TP EP_SIZE PP_SIZE DCP_SIZE PCP_SIZE DP_ATTENTION GPU_COUNT"
	multinodeVariables  = "SPEC_DECODING KV_OFFLOADING PREFILL_DWDP_SIZE"
	roleVariables       = "NUM_WORKERS GPUS_PER_WORKER TP PP_SIZE DCP_SIZE PCP_SIZE EP DP_ATTN"
	// Only some versions of upstream's workflow refuse the variables for speculative decoding.
	sometimesReservedVariables = "SPEC_ALGORITHM SPEC_DRAFT_MODEL SPEC_DECODING"
	// The version variables are refused in every env mapping of a recipe, not only in the benchmark's.
	versionVariables = "ROUTER_VERSION KV_OFFLOAD_BACKEND_VERSION"
)

// inLists reports whether a word is in any of the space-separated lists.
func inLists(word string, lists ...string) bool {
	return slices.ContainsFunc(lists, func(list string) bool { return strings.Contains(" "+list+" ", " "+word+" ") })
}

// checkReserved reports reserved fields in every block of a recipe file.
// Upstream also refuses them in variants that no row selects.
func checkReserved(job jobs.Job) {
	if job.Ref.Path == "" || job.View.Snapshot.File(job.Ref.Path) == nil {
		return
	}
	root := job.View.Snapshot.File(job.Ref.Path).Whole().Value()
	if root.Get("base").Kind() == yamldoc.Absent {
		checkBlock(job, root, false)
		return
	}
	for name, block := range root.Fields() {
		checkBlock(job, block, name.Text() != "base")
	}
}

func checkBlock(job jobs.Job, block yamldoc.Node, overrides bool) {
	report := func(key yamldoc.Node, name string, advisory bool) {
		job.Report(jobs.Fault{
			InRecipe: key.Span(),
			OfRecipe: true,
			Advisory: advisory,
			Help:     "remove it from the recipe",
			Message:  fmt.Sprintf("this recipe sets %s, which is refused because the workflow fills it in from the config", name),
		})
	}
	fields := reservedFields
	if !job.Config.Multinode {
		fields += " " + singleNodeFields
	}
	for field := range strings.FieldsSeq(fields) {
		steps := strings.Split(field, ".")
		if key, _ := block.Get(steps[:len(steps)-1]...).Field(steps[len(steps)-1]); key.IsSet() {
			report(key, field, false)
		}
	}
	for key := range block.Get("benchmark", "env").Fields() {
		name := key.Text()
		// A single-node variant may set CONC, to say which concurrency the variant is for.
		selectsPoint := name == "CONC" && !job.Config.Multinode && overrides
		reserved := isReserved(job.Row, name) && !selectsPoint
		if reserved || inLists(name, sometimesReservedVariables) {
			mayBeAllowed := name == "AIPERF_DATASET_MMAP_CACHE_DIR" && !job.Config.Multinode
			report(key, "benchmark.env."+name, !reserved || mayBeAllowed)
		}
	}
	eachVariable(block, func(key yamldoc.Node) {
		if inLists(key.Text(), versionVariables) {
			report(key, key.Text(), false)
		}
	})
}

func isReserved(row *sweep.Row, name string) bool {
	agentic := row.Scenario.Type == sweep.AgenticCoding
	role, rest, _ := strings.Cut(name, "_")
	scenarioVariables := fixedVariables
	if agentic {
		scenarioVariables = agenticVariables
	}
	switch {
	case inLists(name, reservedVariables, scenarioVariables):
		return true
	case !row.Config.Multinode:
		return inLists(name, singleNodeVariables)
	case name == "IS_MULTINODE":
		return agentic
	}
	isRoleVariable := inLists(role, "PREFILL DECODE") && inLists(rest, roleVariables)
	return isRoleVariable || inLists(name, multinodeVariables)
}

// eachVariable visits the keys of every env or environment mapping below a YAML node.
func eachVariable(node yamldoc.Node, visit func(key yamldoc.Node)) {
	for _, item := range node.Items() {
		eachVariable(item, visit)
	}
	for name, value := range node.Fields() {
		if name.Text() != "env" && name.Text() != "environment" {
			eachVariable(value, visit)
			continue
		}
		for key := range value.Fields() {
			visit(key)
		}
	}
}

package recipemismatch

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// checkKVTransfer warns of prefill and decode workers that both start, and then cannot pass KV cache to each other.
func checkKVTransfer(job jobs.Job, baseSetsTransceiver func() bool) {
	roles := job.StartedRoles()
	prefill, hasPrefill := roleNamed(roles, srt.Prefill)
	decode, hasDecode := roleNamed(roles, srt.Decode)
	if !hasPrefill || !hasDecode {
		return
	}
	if prefill.Engine == "sglang" && decode.Engine == "sglang" {
		compareRoles(job, prefill, decode, "page-size", pageSize)
		compareRoles(job, prefill, decode, "kv-cache-dtype", cacheType)
	}
	checkTransceiver(job, prefill, baseSetsTransceiver)
	checkTransceiver(job, decode, baseSetsTransceiver)
}

func roleNamed(roles []srt.Role, name string) (srt.Role, bool) {
	i := slices.IndexFunc(roles, func(role srt.Role) bool { return role.Name == name })
	if i < 0 {
		return srt.Role{}, false
	}
	return roles[i], true
}

// compareRoles warns of an argument for which SGLang's prefill and decode state different values. normalize returns ""
// for a value that is unknown. The finding is no error, because a model or an attention backend may overwrite both values.
func compareRoles(job jobs.Job, prefill, decode srt.Role, name string, normalize func(yamldoc.Node) string) {
	_, inPrefill := prefill.Argument(name)
	_, inDecode := decode.Argument(name)
	prefillValue := normalize(inPrefill)
	decodeValue := normalize(inDecode)
	if prefillValue == "" || decodeValue == "" || prefillValue == decodeValue {
		return
	}
	if jobs.IsAmbiguous(prefill, name) || jobs.IsAmbiguous(decode, name) {
		return
	}
	at := inDecode.Span()
	other := inPrefill.Span()
	if job.EditsArgument(prefill, name) {
		at, other = other, at
	}
	job.Report(jobs.Fault{
		InRecipe: at,
		OfRecipe: true,
		Advisory: true,
		Value:    fmt.Sprintf("%s: prefill %s, decode %s", name, prefillValue, decodeValue),
		Message: fmt.Sprintf("%s is %s for prefill and %s for decode, so both would start and SGLang would then refuse every KV transfer",
			name, inPrefill.Text(), inDecode.Text()),
		Help: fmt.Sprintf("give both roles the same %s; the other value is at %s:%d", name, other.File.Path, other.Line()),
	})
}

// pageSize returns SGLang's page-size in a normal form, or "" if the value is absent or not a literal number.
// The default depends on the model, the GPU and the attention backend, so an absent value is not compared.
func pageSize(value yamldoc.Node) string {
	size, _ := value.Int()
	if size <= 0 || value.Kind() == yamldoc.Bool {
		return ""
	}
	return strconv.Itoa(size)
}

// cacheType returns SGLang's kv-cache-dtype in a normal form, or "" if the type is decided at run time:
// by the model for auto and for an absent value, by the launcher for @NAME, or by the shell for $NAME.
func cacheType(value yamldoc.Node) string {
	name := value.Text()
	isComputed := strings.HasPrefix(name, "@") || strings.Contains(name, "$")
	switch {
	case value.Kind() != yamldoc.String, name == "auto", isComputed:
		return ""
	case name == "bf16":
		return "bfloat16"
	}
	return name
}

const transceiverArgument = "cache_transceiver_config"

// checkTransceiver warns of a TensorRT-LLM prefill or decode role whose KV cache transceiver is off.
// TensorRT-LLM creates the transceiver only if cache_transceiver_config names a backend.
func checkTransceiver(job jobs.Job, role srt.Role, baseSetsTransceiver func() bool) {
	if role.Engine != "trtllm" || mayGetTransceiverElsewhere(job, role) {
		return
	}
	const consequence = ", so TensorRT-LLM cannot move KV cache from prefill to decode, and every request would fail"
	fault := jobs.Fault{OfRecipe: true, Advisory: true, Value: "no transceiver in " + role.Name}
	key, transceiver := role.Argument(transceiverArgument)
	switch {
	case !transceiver.IsSet():
		fault.InRecipe = argumentsSpan(job.Recipe, role)
		fault.Message = fmt.Sprintf("the role %s has no %s%s", role.Name, transceiverArgument, consequence)
		fault.Help = "add " + transceiverArgument + " to the role's arguments, with a backend such as DEFAULT, NIXL or UCX"
	case transceiver.Kind() == yamldoc.Mapping && !transceiver.Get("backend").IsSet():
		fault.InRecipe = key.Span()
		fault.Message = fmt.Sprintf("the %s of the role %s has no backend%s", transceiverArgument, role.Name, consequence)
		fault.Help = "add a backend such as DEFAULT, NIXL or UCX; without a backend the transceiver is off"
	default:
		return
	}
	// If no recipe of a repository sets the transceiver, its launcher or its pinned srt-slurm may supply the setting.
	if setsTransceiver(job.View.Snapshot.File(job.Ref.Path)) || baseSetsTransceiver() {
		job.Report(fault)
	}
}

// anySetsTransceiver reports whether any recipe or shared default of a snapshot mentions cache_transceiver_config.
func anySetsTransceiver(snapshot *sweep.Snapshot) bool {
	names := slices.Concat(snapshot.DefaultsPaths(), snapshot.RecipePaths())
	return slices.ContainsFunc(names, func(name string) bool { return setsTransceiver(snapshot.ProjectFile(name)) })
}

func setsTransceiver(file *yamldoc.File) bool {
	return file != nil && strings.Contains(file.Text, transceiverArgument)
}

// mayGetTransceiverElsewhere reports whether a TensorRT-LLM role may have settings that its mapping of arguments does not
// show: the arguments are in another form, or a flag or a variable, such as Dynamo's override-engine-args, adds to them.
func mayGetTransceiverElsewhere(job jobs.Job, role srt.Role) bool {
	if role.Args.IsSet() && role.Args.Kind() != yamldoc.Mapping {
		return true
	}
	extraFlags := job.Recipe.Get("roles", role.Name, "extra_args")
	for _, node := range []yamldoc.Node{extraFlags, role.Env, job.Recipe.Get("environment")} {
		text := strings.ToLower(strings.ReplaceAll(node.Canonical(), "-", "_"))
		for _, sign := range []string{transceiverArgument, "engine_args", "llm_api_options"} {
			if strings.Contains(text, sign) {
				return true
			}
		}
	}
	return false
}

// argumentsSpan returns the position of the key under which a recipe lists a role's arguments, in either recipe format.
func argumentsSpan(recipe srt.Recipe, role srt.Role) yamldoc.Span {
	switch {
	case !role.Args.IsSet():
		return role.At
	case recipe.Get("roles").IsSet():
		return recipe.SpanOf("roles", role.Name, "args")
	}
	return recipe.SpanOf("backend", role.Engine+"_config", role.Name)
}

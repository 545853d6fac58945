package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// dynamoPrefix starts the flags that Dynamo keeps apart from the engines'.
const dynamoPrefix = "--dyn-"

// Flag returns the flag that a name matches, among the flags of the engine and of Dynamo's worker.
func (s Server) Flag(name string) (*Flag, bool) { return only(s.matches(name)) }

func (s Server) matches(name string) []*Flag {
	worker := s.worker()
	if own := (spelling{withFrontend: true}).matches(worker.Flags, name); len(own) > 0 {
		return own
	}
	if matches := s.Engine.matches(name, s.hasFrontend()); len(matches) > 0 {
		return matches
	}
	return spelling{abbreviations: worker.Abbreviations, withFrontend: true}.matches(worker.Flags, name)
}

func (s Server) hasFrontend() bool { return !s.InDynamo }

// worker returns Dynamo's worker for the engine. It is zero if there is none, or if it is not learnt.
func (s Server) worker() Worker {
	if !s.InDynamo || s.Dynamo == nil {
		return Worker{}
	}
	return s.Dynamo.Workers[s.Engine.Engine]
}

func (w Worker) has(name string) bool {
	return slices.ContainsFunc(w.Flags, func(flag Flag) bool { return slices.Contains(flag.Names, name) })
}

// mayBeDynamos reports whether a flag cannot be judged, because it may be a flag of Dynamo's that was not read.
func (s Server) mayBeDynamos(name string) bool {
	worker := s.worker()
	switch {
	case !s.InDynamo || worker.has(name):
		return false
	case strings.HasPrefix(name, dynamoPrefix):
		return true
	case len(worker.Flags) > 0:
		return false
	}
	name = strings.Replace(name, "--no-", "--", 1)
	return name == "--use-"+s.Engine.Engine+"-tokenizer" || wording.HasAnyPrefix(name, usualDynamoFlags...)
}

// usualDynamoFlags have been the starts of Dynamo's own flags in its releases so far. The list only ever excuses a flag.
var usualDynamoFlags = []string{
	"--connector", "--custom-jinja-template", "--disaggregation-mode", "--discovery-backend", "--dump-config-to", "--durable-kv-events",
	"--embedding-", "--enable-local-indexer", "--enable-multimodal", "--endpoint", "--event-plane", "--frontend-decoding", "--headless",
	"--is-decode-worker", "--is-prefill-worker", "--migration-limit", "--multimodal-", "--namespace", "--request-plane", "--store-kv",
}

// addedChoices returns the values that Dynamo's worker adds to one of the engine's flags.
func (s Server) addedChoices(flag *Flag) (choices []string) {
	if !s.InDynamo {
		return nil
	}
	// Dynamo's releases so far have added these values. The list only ever excuses a value.
	usual := map[string][]string{"--load-format": {"gms"}, "--disaggregation-mode": {"agg", "pd", "encode"}}
	for _, name := range flag.Names {
		choices = wording.AppendNew(choices, slices.Concat(usual[name], s.worker().Choices[name])...)
	}
	return choices
}

func (s Server) dynamoReads(name string) bool {
	if !s.InDynamo || s.Dynamo == nil {
		return false
	}
	_, known := s.Dynamo.Variable(name)
	return known || wording.HasAnyPrefix(name, s.Dynamo.VariableStems...)
}

// judgeConflicts adds a verdict for each pair of flags that Dynamo's worker refuses together.
func (j *judgement) judgeConflicts() {
	index := func(name string) int {
		return slices.IndexFunc(j.Arguments, func(a Argument) bool { return a.Kind == FlagArgument && a.Name == name && !a.IsFalse })
	}
	for _, pair := range j.worker().Conflicts {
		if first := index(pair[0]); first >= 0 && index(pair[1]) >= 0 {
			j.add(first, Verdict{
				Status: Refused, Name: pair[0], Help: "keep one of the two",
				Message: fmt.Sprintf("does not take %s beside %s in Dynamo's worker", pair[0], pair[1]),
			})
		}
	}
}

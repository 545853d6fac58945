// Package engine describes what an inference engine accepts at one commit of its source.
package engine

// A Vocabulary is what one engine accepts at one commit.
type Vocabulary struct {
	// Engine is the source's name: vllm, sglang, trtllm, atom or dynamo.
	Engine    string     `json:"engine"`
	Commit    string     `json:"commit"`
	Flags     []Flag     `json:"flags"`
	Variables []Variable `json:"variables"`
}

// A Status says what the engine does when it is given a name.
type Status string

// The statuses.
const (
	OK         Status = "ok"
	Deprecated Status = "deprecated" // it still works
	NoEffect   Status = "no-effect"  // it is accepted and ignored
	Refused    Status = "refused"    // it stops the launch
)

// A Flag is one option of the server's command line.
type Flag struct {
	// Names are all of its spellings, with their dashes.
	Names  []string `json:"names"`
	Status Status   `json:"status"`
	// Choices is set only where all allowed values are known for certain.
	Choices     []string `json:"choices"`
	Replacement string   `json:"replacement"`
	// Default is the Python expression as it is written.
	Default string `json:"default"`
	Help    string `json:"help"`
	// At is where the source defines it, as path:line.
	At string `json:"at"`
}

// A Variable is an environment variable that the engine's code names.
type Variable struct {
	Name        string `json:"name"`
	Status      Status `json:"status"`
	Replacement string `json:"replacement,omitempty"`
}

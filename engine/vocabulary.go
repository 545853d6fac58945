package engine

import "github.com/sweeplint/sweeplint/engine/validator"

// A Vocabulary is what one engine accepts at one commit.
type Vocabulary struct {
	// Engine is the source's name, such as vllm or dynamo.
	Engine string `json:"engine"`
	Commit string `json:"commit"`
	// Flags are sorted by their first names. Dynamo's vocabulary has its flags under Workers instead.
	Flags []Flag `json:"flags"`
	// Variables are all words of the engine's code that start with one of VariablePrefixes, in order.
	Variables []Variable `json:"variables"`
	// VariablePrefixes start the names of the engine's variables, such as VLLM_. Dynamo's prefixes include those of the engines.
	VariablePrefixes []string `json:"variablePrefixes,omitempty"`
	// VariableStems start names that the code completes at run time, as in f"VLLM_{name}_PORT". Any such name may be read.
	VariableStems []string `json:"variableStems,omitempty"`
	// RenamedPrefixes maps an old prefix of variables to the new prefix that the engine substitutes at start-up.
	RenamedPrefixes map[string]string `json:"renamedPrefixes,omitempty"`

	// Abbreviations says that the parser accepts a prefix of a long flag, if no other flag has that prefix.
	Abbreviations bool `json:"abbreviations,omitempty"`
	// Underscores says that the parser reads _ in a long flag as -, up to the first dot.
	Underscores bool `json:"underscores,omitempty"`
	// DottedKeys says that --flag.key=value sets one key of a JSON flag.
	DottedKeys bool `json:"dottedKeys,omitempty"`

	// Sections are the mappings that the engine validates, by the name of their class.
	Sections map[string]Section `json:"sections,omitempty"`
	// Config names the section that describes the engine's YAML file of options. Only TensorRT-LLM has such a file.
	Config string `json:"config,omitempty"`
	// Workers are Dynamo's workers, by the engine that each runs: vllm, sglang or trtllm.
	Workers map[string]Worker `json:"workers,omitempty"`

	// UnreadFlags are the starts of the names of flags whose definitions could not be read, such as "--".
	UnreadFlags []string `json:"unreadFlags,omitempty"`
	// Validators are the engine's checks of its arguments, and FrontendValidators the checks of its own HTTP server.
	Validators, FrontendValidators validator.Program `json:"-"`
}

// A Status says what the engine does when it is given a name.
type Status string

// The statuses.
const (
	OK         Status = "ok"
	Deprecated Status = "deprecated" // the name still works
	NoEffect   Status = "no-effect"  // the name is accepted and ignored
	Refused    Status = "refused"    // the name stops the launch
	StaysOn    Status = "stays-on"   // only in a Verdict: a switch is meant to be off, and is not
)

// An Arity says how many words follow a flag. It is empty where the source does not say.
type Arity string

// The arities.
const (
	NoValue       Arity = "none"
	OneValue      Arity = "one"
	OptionalValue Arity = "optional" // the flag takes no value or one value
	ManyValues    Arity = "many"     // the flag takes any number of values
)

// A Flag is one option of the server's command line.
type Flag struct {
	// Names are all of the flag's spellings, with their dashes. The first is the usual spelling.
	Names  []string `json:"names"`
	Status Status   `json:"status"`
	// Choices is set only where all allowed values are known for certain.
	Choices []string `json:"choices"`
	// Replacement is the flag that the source recommends instead, perhaps with a value: "--backend=none".
	Replacement string `json:"replacement"`
	// Default is the flag's default, as a Python expression from the source.
	Default string `json:"default"`
	Help    string `json:"help"`
	// At is where the source defines the flag, as path:line.
	At string `json:"at"`

	// Takes says how many values follow the flag.
	Takes Arity `json:"takes,omitempty"`
	// Alias says that Replacement is a flag with the same effect, so that renaming is safe.
	Alias bool `json:"alias,omitempty"`
	// AnyCase says that the parser ignores a value's case, and perhaps reads - as _, when comparing the value with Choices.
	AnyCase bool `json:"anyCase,omitempty"`
	// Extensible says that a plugin can add to Choices.
	Extensible bool `json:"extensible,omitempty"`
	// Frontend says that the flag belongs to the engine's own HTTP server or command, and not to the engine's
	// parser, which is all that Dynamo's worker has.
	Frontend bool `json:"frontend,omitempty"`
	// JSON says that the flag's value must be JSON.
	JSON bool `json:"json,omitempty"`
	// Section names the entry of Vocabulary.Sections that has the keys of the flag's JSON value, if the keys are known.
	Section string `json:"section,omitempty"`

	// Type is what each value must be. It is nil where the source does not say.
	Type *Type `json:"type,omitempty"`
	// Registered are the names that the engine looks the value up among, after parsing.
	Registered *Registry `json:"registered,omitempty"`
	// NeedsValue says that a flag with ManyValues takes at least one value.
	NeedsValue bool `json:"needsValue,omitempty"`
	// OnByDefault says that a switch is on unless its --no- spelling is given.
	OnByDefault bool `json:"onByDefault,omitempty"`
	// Field is the variable of the validators that the flag sets, and Stores says to what.
	Field  string `json:"-"`
	Stores Stored `json:"-"`
}

// Stored says what a flag puts in its field.
type Stored int

// What a flag can store.
const (
	StoresUnknown Stored = iota
	StoresValue          // the flag stores its value, or the list of its values
	StoresTrue           // the flag stores True, or False for the --no- spelling
)

// A Section is a mapping that the engine validates: the value of a JSON flag, a file of options, or a part of either.
type Section struct {
	Keys []Key `json:"keys"`
	// Closed says that Keys is complete and that the engine refuses any other key.
	Closed bool `json:"closed"`
	// Plain says that no code of the class changes the mapping before it is validated, so that a refusal is certain.
	Plain bool `json:"plain,omitempty"`
	// Selector is the key whose value picks the class, where one of several classes validates the mapping.
	Selector string `json:"selector,omitempty"`
}

// A Key is one key of a Section.
type Key struct {
	// Names are the key and its aliases.
	Names  []string `json:"names"`
	Status Status   `json:"status"`
	// Choices is set only where all allowed values, null apart, are known for certain.
	Choices []string `json:"choices,omitempty"`
	Default string   `json:"default,omitempty"`
	Help    string   `json:"help,omitempty"`
	At      string   `json:"at"`
	// Section names the entry of Vocabulary.Sections that describes the key's value. Without a section, any nested key is allowed.
	Section string `json:"section,omitempty"`
	// Type and Registered are as for a Flag.
	Type       *Type     `json:"type,omitempty"`
	Registered *Registry `json:"registered,omitempty"`
	// Replacement is the key that the source recommends instead.
	Replacement string `json:"replacement,omitempty"`
	// OnlyWith are the values of the section's Selector whose classes have this key. It is empty if all classes do.
	OnlyWith []string `json:"onlyWith,omitempty"`
}

// A Worker is the command that Dynamo runs for one engine. It takes its own flags, and gives the rest to the engine's
// parser, which lacks the flags marked Frontend. The worker for TensorRT-LLM has only its own flags.
type Worker struct {
	// Flags are the worker's own flags. They hide the engine's flags of the same name.
	Flags []Flag `json:"flags"`
	// Abbreviations says that the worker also accepts a unique prefix of its own flags.
	Abbreviations bool `json:"abbreviations,omitempty"`
	// Choices are the values that the worker adds to flags of the engine, by flag.
	Choices map[string][]string `json:"choices,omitempty"`
	// Conflicts are pairs of flags that the worker refuses together.
	Conflicts [][2]string `json:"conflicts,omitempty"`
	// UnreadFlags are as for a Vocabulary.
	UnreadFlags []string `json:"unreadFlags,omitempty"`
}

// A Variable is an environment variable that the engine's code names.
type Variable struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	// Replacement is the variable that the source recommends instead.
	Replacement string `json:"replacement,omitempty"`
	// Alias says that Replacement takes the same value to the same effect, so that renaming is safe.
	Alias bool `json:"alias,omitempty"`
	// Default is the Python expression that the engine's table of variables gives, if any.
	Default string `json:"default,omitempty"`
}

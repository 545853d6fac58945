// Package validator works out whether an engine's validators would certainly refuse a job's arguments.
//
// A [Program] is the validators' conditions and assignments, in the order in which they run. Conditions are true, false or
// unknown. Under an unknown condition nothing is refused, and a variable that might have been changed becomes unknown.
// The package does not interpret Python: every call is either inlined in the program, or unknown.
package validator

// A Program is what an engine checks at start-up. Call Prune before Run.
type Program struct {
	Steps []Step
	// Hooks are the assignments of functions that the engine may call at any RunHooks step, such as a model's overrides.
	Hooks []Step
	// Defaults are the values of the variables that a job does not set.
	Defaults map[string]Value
	// Inputs are the slots of the variables that a job can set, and Slots is the number of all variables. Prune sets both.
	Inputs map[string]int
	Slots  int
}

// An Action says what a Step does.
type Action uint8

// The actions.
const (
	If       Action = iota // If runs Then or Else, depending on Expr.
	Set                    // Set assigns Expr to the variable Name.
	SetLocal               // SetLocal is Set for a variable that has no value before its first assignment.
	Refuse                 // Refuse stops the engine with a Reason.
	Call                   // Call runs Then, the body of a function.
	Return                 // Return ends the innermost Call, or the current item of a CheckEach.
	Repeat                 // Repeat runs Then any number of times, or not at all.
	RunHooks               // RunHooks is Repeat for the program's Hooks.
	// CheckEach looks for refusals in Then, with the variable Name set to each item or key of Expr. The assignments
	// in Then are undone after each item, so a loop is a Repeat that is followed by a CheckEach.
	CheckEach
	// GiveUp marks code that may change any variable. Nothing is refused after a GiveUp that may have run.
	GiveUp
)

// A Step is one statement of a validator.
type Step struct {
	Action Action
	Name   string
	Expr   Expr
	Then   []Step
	Else   []Step
	Reason *Reason
	// Slot is the index of the variable Name. Prune sets Slot and clears Name.
	Slot int
}

// A Reason is why an engine refuses its arguments.
type Reason struct {
	// Message is the engine's own message or, where it has none, the statement that refuses.
	Message string
	// At is the place of the refusal in the engine's source, as path:line.
	At string
	// IsRange is set where a field gets a value outside the range that its class declares.
	IsRange bool
}

// A Refusal is a Refuse step that a job certainly reaches.
type Refusal struct {
	Reason
	// Arguments are the job's arguments that lead to the refusal, as given to Value.GivenBy. The innermost condition's arguments come first.
	Arguments []int
}

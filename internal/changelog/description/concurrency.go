package description

import (
	"slices"
	"strings"
)

// A Role says which side of the change a claim speaks of.
type Role int

// The roles. A passing claim, such as "fails at conc 64-128", may be about either side or a part of one.
const (
	Passing Role = iota
	New
	Old
)

// A ConcurrencyClaim is a range or list of concurrencies in a description.
type ConcurrencyClaim struct {
	Text string // as written
	// Values are a list's items, or a range's two ends, sorted.
	Values []int
	Range  bool
	Role   Role
	// TP lists the tensor parallelisms that the text gives just before the claim.
	TP []int
}

const (
	rangeForm = `\d+ ?(?:-|–|—|~|\.\.|to |through |到|至) ?\d+`
	listForm  = `\[ ?\d+(?:, ?\d+)* ?\]|\d+(?:(?: ?/ ?|, ?|、|,? and )\d+)+`
	setForm   = `(` + rangeForm + `|` + listForm + `)`
)

var (
	statedSet = pattern(`(?:\bconc(?:urrency|urrencies|s|-list)?|并发数?)(?:[ :=(：为从]|\b(?:range|ranges|level|levels|list|sweep|grid|values|of|is|are|now|from|to)\b)*` + setForm)
	// followingSet is the second half of "from A to B".
	followingSet = pattern(`^\)? ?(?:to|with|->|→|=>|(?:调整|改|变|降|扩展)?[为到至]) ?(?:conc(?:urrency)?[ =])?` + setForm)
	// arrowSets finds the new sets in the form that sweeplint writes itself.
	arrowSets = pattern(`: (?:none|[\d.]+|\[[\d, ]+\]) -> (\d+\.\.\d+|\[[\d, ]+\]|\d+)(?:;|$)`)
	// tpSubject is a lone "TP4" or "TP4/TP8" that leads up to a claim with only a few plain words between.
	tpSubject = pattern(`(?:^|[,:] |\b(?:add|and) )(tp[=:]?\d+(?:/tp[=:]?\d+)*)(?:[ -][a-z-]+){0,3}[ (]+$`)
	// A set that runs on into a word, a version or another set was misread.
	runsOn = pattern(`^(?:[a-z%_{]|[.\-–/]\d|[-–]\{| ?(?:k|x|nodes?|gpus?|tokens?|points?|configs?)\b)`)

	// multiple ends the text before a cue where the numbers are derived from the concurrency, as in "3x CONC (12, 24)".
	multiple = pattern(`(?:\d ?[x×*]|\btimes|\btwice|\bdouble|\bhalf|\bmultiples?|倍的?)(?: (?:of|the))* ?\$?\{?$`)

	formerly  = pattern(`\b(?:was|were|previous(?:ly)?|former(?:ly)?|old|prior|instead of|replac\w+|drop\w*|remov\w+|retir\w+|delet\w+|prun\w+|skip\w*|disabl\w+|exclud\w+|without)\b|删除|移除|去掉|原`)
	inPassing = pattern(`\b(?:at|for|across|on|when|below|above|over|between|through|vs|versus|than|in)(?: (?:the|low|high|mid))*[ (]*$`)
	// speculative text speaks of measurements, plans or other configs.
	speculative = pattern(`\b(?:will|would|once|later|future|planned|follow-up|oom\w*|fail\w*|regress\w*|crash\w*|measured|validated|local(?:ly)?|sibling|upstream|eval\w*)\b`)
	clauseEnd   = pattern(`[;；。]|[.!?] `)
)

// ConcurrencyClaims returns the ranges and lists that one bullet states.
func ConcurrencyClaims(text string) []ConcurrencyClaim {
	if !strings.Contains(strings.ToLower(text), "conc") && !strings.Contains(text, "并发") {
		return nil
	}
	var claims []ConcurrencyClaim
	if strings.HasPrefix(text, "Concurrency ") {
		for _, sets := range arrowSets().FindAllStringSubmatch(text, -1) {
			claims = append(claims, readSet(sets[1], New))
		}
	}
	for _, clause := range clauseEnd().Split(text, -1) {
		if speculative().MatchString(clause) {
			continue
		}
		for _, at := range statedSet().FindAllStringSubmatchIndex(clause, -1) {
			claims = append(claims, claimsAt(clause, at[0], at[2], at[3])...)
		}
	}
	return claims
}

// claimsAt reads the set clause[start:end], which the word at cue introduces.
func claimsAt(clause string, cue, start, end int) []ConcurrencyClaim {
	before := clause[max(0, cue-lookBack):cue]
	filler := strings.ToLower(clause[cue:start])
	after := clause[end:]
	first := readSet(clause[start:end], New)
	if subject := tpSubject().FindStringSubmatch(before); subject != nil {
		first.TP = numbersIn(subject[1])
	}
	if multiple().MatchString(before) {
		return nil
	}
	if next := followingSet().FindStringSubmatch(after); next != nil && !runsOn().MatchString(after[len(next[0]):]) {
		first.Role = Old
		return []ConcurrencyClaim{first, readSet(next[1], New)}
	}
	spelt := strings.ContainsAny(first.Text, "t到至") // "64 to 128" may move one end, and not be a range
	switch {
	case runsOn().MatchString(after), len(first.Values) < 2, first.Range && numbersIn(first.Text)[0] > first.Values[0]:
		return nil
	case spelt && (strings.Contains(filler, "from") || strings.Contains(filler, "从")):
		return nil
	case spelt, formerly().MatchString(before), inPassing().MatchString(before):
		first.Role = Passing
	}
	return []ConcurrencyClaim{first}
}

// lookBack is how far, in bytes, a word can stand before what it qualifies.
const lookBack = 120

func readSet(text string, role Role) ConcurrencyClaim {
	values := numbersIn(text)
	isRange := len(values) == 2 && !strings.ContainsAny(text, "[,/、") && !strings.Contains(strings.ToLower(text), "and")
	slices.Sort(values)
	return ConcurrencyClaim{Text: text, Values: values, Range: isRange, Role: role}
}

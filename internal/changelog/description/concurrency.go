package description

import (
	"slices"
	"strings"
)

// A Role says whether a claim in a description is about the new value, the old value, or neither.
type Role int

// The roles of a claim. A passing claim, such as "fails at conc 64-128", may be about either side of the change, or part of
// a curve.
const (
	Passing Role = iota
	New
	Old
)

// A ConcurrencyClaim is a range or list of concurrencies in a description.
type ConcurrencyClaim struct {
	Text string // the range or list as the description writes it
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
	// statedSet matches a word for concurrency followed by a range or list, as in "concurrency range 4-64".
	statedSet = pattern(`(?:\bconc(?:urrency|urrencies|s|-list)?|并发数?)` +
		`(?:[ :=(：为从]|\b(?:range|ranges|level|levels|list|sweep|grid|values|of|is|are|now|from|to)\b)*` + setForm)
	// followingSet matches the new concurrencies in "from A to B", starting after A.
	followingSet = pattern(`^\)? ?(?:to|with|->|→|=>|(?:调整|改|变|降|扩展)?[为到至]) ?(?:conc(?:urrency)?[ =])?` + setForm)
	// arrowSets matches the new concurrencies in a bullet that sweeplint has drafted, as in ": 4..64 -> 4..128".
	arrowSets = pattern(`: (?:none|[\d.]+|\[[\d, ]+\]) -> (\d+\.\.\d+|\[[\d, ]+\]|\d+)(?:;|$)`)
	// tpSubject matches a "TP4" or "TP4/TP8" that precedes stated concurrencies, with at most three words between.
	tpSubject = pattern(`(?:^|[,:] |\b(?:add|and) )(tp[=:]?\d+(?:/tp[=:]?\d+)*)(?:[ -][a-z-]+){0,3}[ (]+$`)
	// badSuffix matches text that shows the preceding numbers to be no concurrencies, such as a unit or the rest of a
	// version.
	badSuffix = pattern(`^(?:[a-z%_{]|[.\-–/]\d|[-–]\{| ?(?:k|x|nodes?|gpus?|tokens?|points?|configs?)\b)`)

	// multiple matches a factor before the word "concurrency", as in "3x CONC (12, 24)".
	// The numbers that follow are then no concurrencies.
	multiple = pattern(`(?:\d ?[x×*]|\btimes|\btwice|\bdouble|\bhalf|\bmultiples?|倍的?)(?: (?:of|the))* ?\$?\{?$`)

	formerly = pattern(`\b(?:was|were|previous(?:ly)?|former(?:ly)?|old|prior|instead of|replac\w+|drop\w*|remov\w+|retir\w+|` +
		`delet\w+|prun\w+|skip\w*|disabl\w+|exclud\w+|without)\b|删除|移除|去掉|原`)
	inPassing = pattern(`\b(?:at|for|across|on|when|below|above|over|between|through|vs|versus|than|in)(?: (?:the|low|high|mid))*[ (]*$`)
	// speculative matches words which show that a clause is about measurements, plans or other configs.
	speculative = pattern(`\b(?:will|would|once|later|future|planned|follow-up|oom\w*|fail\w*|regress\w*|crash\w*|measured|` +
		`validated|local(?:ly)?|sibling|upstream|eval\w*)\b`)
	clauseEnd = pattern(`[;；。]|[.!?] `)
)

// ConcurrencyClaims returns the ranges and lists of concurrencies that one bullet of a description states.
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

// claimsAt parses the concurrencies in clause[start:end].
// keyword is the offset of the word, such as "conc", that introduces the numbers.
func claimsAt(clause string, keyword, start, end int) []ConcurrencyClaim {
	before := clause[max(0, keyword-lookBack):keyword]
	filler := strings.ToLower(clause[keyword:start])
	after := clause[end:]
	first := readSet(clause[start:end], New)
	if subject := tpSubject().FindStringSubmatch(before); subject != nil {
		first.TP = numbersIn(subject[1])
	}
	if multiple().MatchString(before) {
		return nil
	}
	if next := followingSet().FindStringSubmatch(after); next != nil && !badSuffix().MatchString(after[len(next[0]):]) {
		first.Role = Old
		return []ConcurrencyClaim{first, readSet(next[1], New)}
	}
	// "Concurrency from 64 to 128" may describe moving one end of a range, and not a range.
	usesWordTo := strings.ContainsAny(first.Text, "t到至")
	followsFrom := strings.Contains(filler, "from") || strings.Contains(filler, "从")
	switch {
	case badSuffix().MatchString(after), len(first.Values) < 2, first.Range && numbersIn(first.Text)[0] > first.Values[0]:
		return nil
	case usesWordTo && followsFrom:
		return nil
	case usesWordTo, formerly().MatchString(before), inPassing().MatchString(before):
		first.Role = Passing
	}
	return []ConcurrencyClaim{first}
}

// lookBack is how many bytes before a claim are searched for words that qualify the claim, such as "previously".
const lookBack = 120

func readSet(text string, role Role) ConcurrencyClaim {
	values := numbersIn(text)
	isRange := len(values) == 2 && !strings.ContainsAny(text, "[,/、") && !strings.Contains(strings.ToLower(text), "and")
	slices.Sort(values)
	return ConcurrencyClaim{Text: text, Values: values, Range: isRange, Role: role}
}

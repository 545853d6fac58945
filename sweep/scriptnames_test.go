package sweep

import (
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/shell"
)

// valuesOfLastWord returns what the last word of a script may be.
func valuesOfLastWord(t *testing.T, script string) (values []string) {
	t.Helper()
	at := strings.LastIndex(script, "\n") + 1
	parsed := shell.Parse(script[:at] + "run @" + script[at:]).Syntax
	if parsed == nil {
		t.Fatalf("%s does not parse", script)
	}
	for _, word := range possibleWords(parsed, map[string][]string{"ONE": {"a_b"}, "TWO": {"x_1", "y_1"}, "OPEN": {"a*"}}) {
		if value, ok := strings.CutPrefix(word, "@"); ok {
			values = append(values, value)
		}
	}
	return values
}

func TestValuesThatAShellWordMayHave(t *testing.T) {
	for _, c := range []struct{ script, want string }{
		{`a'$ONE'"-$ONE"`, "a$ONE-a_b"},
		{`$TWO.sh`, "x_1.sh y_1.sh"},
		{`$UNKNOWN-$((1))`, "*-*"},
		{`${ONE:-c}${ONE-c}`, "a_ba_b"},
		{`${TWO%%_*}`, "x y"},
		{`${ONE/a/c}`, "*"}, {`${ONE:1}`, "*"}, {`${ONE##_*}`, "*"}, {`${ONE%%}`, "*"}, {`${ONE%%_b}`, "*"}, {`${ONE%%_*b}`, "*"},
		{"X=1; if y; then X=2$X; fi\n$X", "21 1"},
		{"X=; export Y; Z=(1)\n$Z", "*"},
		{"ONE=c\n$ONE", "a_b"},

		{`$([[ $ONE == a_b ]] && printf yes || printf no)`, "yes"},
		{`$([[ "$ONE" = a* ]] && echo yes || echo no)`, "yes"},
		{`$([[ $ONE == c ]] && printf yes || printf no)`, "no"},
		{`$([[ $TWO == x_1 ]] && printf yes || printf no)`, "yes no"},
		{`$([[ $OPEN == ab ]] && printf yes || printf no)`, "yes no"},
		{`$([[ $ONE != c ]] && printf yes || printf no)`, "*"},
		{`$([[ $ONE == a_b && $ONE == c ]] && printf yes || printf no)`, "*"},
		{`$([[ $ONE == a_b ]] && printf yes)`, "*"},
		{`$([[ $ONE == a_b ]] && printf %s yes || printf no)`, "*"},
		{`$([[ $ONE == a_b ]] && cat yes || printf no)`, "*"},
		{`$([[ $ONE == a_b ]] && cat x && printf yes || printf no)`, "*"},
		{`$([[ $ONE == a_b ]] && printf "yes$(date)" || printf no)`, "yes*"},
		{`$([[ $(date) == a_b ]] && printf yes || printf no)`, "yes no"},
	} {
		if got := valuesOfLastWord(t, c.script); !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("%s may be %q, want %s", c.script, got, c.want)
		}
	}
}

func TestShellValuesCannotGrowWithoutBound(t *testing.T) {
	if got := valuesOfLastWord(t, strings.Repeat("$TWO", 10)); len(got) != maxValues {
		t.Errorf("a word has %d values", len(got))
	}
	if got := valuesOfLastWord(t, "X="+strings.Repeat("x", 300)+"\n$X$X"); got != nil {
		t.Errorf("a word longer than any path has %d values", len(got))
	}
}

package enginesource_test

import (
	"strings"
	"testing"
)

func TestAConverterDecidesWhichWordsPass(t *testing.T) {
	const scaled = `
 text = text.strip()
 found = re.fullmatch(r"(\d+(?:\.\d+)?)(q|Qi)", text)
 if found:
  binary = {"Qi": 1024}
  number, unit = found.groups()
  if unit in binary:
   if "." in number:
    raise Bad("no fraction")
   return int(number) * 1024
  return int(float(number) * 1000)
 try:
  return int(text)
 except ValueError:
  raise Bad("no number")`
	const orAuto = `
 if text == "all" or text.lower() in ("auto", "max"):
  return -1
 return scaled(text)
def scaled(text):` + scaled
	for name, c := range map[string]struct{ converter, body, accepted, refused string }{
		"int":   {"int", "", "8 +64 -1 020 16_384 ~64 99999999999999999999999", "1e4 1.0 0x10 1__0 _1 8,16 eight 1q None"},
		"float": {"float", "", "1 .9 9. 1e4 85e-2 1_000.5 inf NaN", "0,8 80% 1e . e4 0x1p2"},
		"str":   {"str", "", "1 any None", ""},
		"json":  {"json.loads", "", `{} [1] 3 null {"a":NaN} "a"`, `a {'a':1} {"a":1,} {"a":True} None`},

		"suffixes":           {"convert", scaled, "8 8q 1.5q 8Qi ~8q", "8Q 8qi 1.5Qi 1.5 q auto"},
		"special words":      {"convert", orAuto, "all auto MAX 8q 8", "ALL some 1.5Qi"},
		"an optional number": {"optional(int)", "", "None 8", "none 1.5"},
		"checked JSON":       {"convert", "\n try:\n  v = json.loads(text)\n except ValueError:\n  raise Bad()\n return v", "[1]", "[1"},

		"a caught error":          {"convert", "\n try:\n  return int(text)\n except ValueError:\n  return text", "8 eight", ""},
		"a caught JSON error":     {"convert", "\n try:\n  v = json.loads(text)\n except ValueError:\n  v = load(text)\n return v", "a.yaml", ""},
		"a word that is changed":  {"convert", "\n if text.endswith('%'):\n  text = text[:-1]\n return float(text)", "80%", ""},
		"a character is stripped": {"convert", "\n text = text.strip('%')\n return float(text)", "80%", ""},
		"a pattern with flags":    {"convert", strings.Replace(scaled, "text)", "text, re.I)", 1), "8Q", ""},
		"an unknown condition":    {"convert", "\n if is_special(text):\n  return 0\n return int(text)", "special", ""},
		"a return on one line":    {"convert", "\n if is_special(text): return 0\n return int(text)", "special", ""},
		"a word in a constant":    {"convert", "\n if text in ('a', OTHER):\n  return 0\n return int(text)", "b", ""},
		"a suffix for a fraction": {"convert", strings.Replace(scaled, "int(text)", "float(text)", 1), "0.5 8q", "8z"},
		"an unknown function":     {"elsewhere", "", "any", ""},
	} {
		t.Run(name, func(t *testing.T) {
			v := readSmall(t, "sglang", sglangArguments, "p.add_argument('--f', type="+c.converter+`)
-- python/sglang/srt/utils/words.py --
def optional(inner):
 def parse(word):
  if word == "None":
   return None
  return inner(word)
 return parse
def convert(text):`+c.body)
			want := verdicts{}
			for word := range strings.FieldsSeq(c.accepted) {
				want["--f "+word] = ""
			}
			for word := range strings.FieldsSeq(c.refused) {
				want["--f "+word] = "error --f"
			}
			want.check(t, v)
		})
	}
}

package yamldoc

import (
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var (
	samplesFolder = flag.String("samples", "testdata/samples", "the folder whose YAML files are mutated")
	mutants       = flag.Int("mutants", 1000, "how many mutated texts a test makes")
	seed          = flag.Uint64("seed", 1, "the seed of the mutations")
)

func newRandom() *rand.Rand { return rand.New(rand.NewPCG(*seed, 0)) }

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

// sampleFiles returns the texts of the YAML files below the samples folder.
func sampleFiles(t testing.TB) (texts []string) {
	err := filepath.WalkDir(*samplesFolder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || filepath.Ext(path) != ".yaml" {
			return err
		}
		text, err := os.ReadFile(path)
		texts = append(texts, string(text))
		return err
	})
	if err != nil || len(texts) == 0 {
		t.Fatalf("no samples in %s: %v", *samplesFolder, err)
	}
	return texts
}

// samples returns the valid sample files. A long file is cut into its valid blocks.
func samples(t testing.TB) (texts []string) {
	const long = 10_000
	for _, text := range sampleFiles(t) {
		parts := []string{text}
		if len(text) > long {
			parts = nil
			for _, block := range NewFile("", text, nil).Blocks(root(text).Kind()) {
				parts = append(parts, block.Text())
			}
		}
		for _, part := range parts {
			if len(part) <= long && root(part).Kind() >= List {
				texts = append(texts, part)
			}
		}
	}
	return texts
}

// fragments are the texts that a mutation inserts: constructs that YAML parsers read differently, and plain punctuation.
var fragments = strings.Split("\t¦\t¦\t¦ \t¦\t ¦\t# note¦\n\t\n¦ ¦  ¦\n¦\n¦\n  ¦\r\n¦\r¦\u0085¦\u2028¦\ufeff¦\x00¦\x1b¦\x7f¦\u0090¦\ufffe¦\u00a0¦é¦🚀¦"+
	`"¦'¦''¦\¦\'¦\/¦\"¦\\¦\q¦\_¦\x41¦\x4¦\u00e9¦\ud83d\ude80¦\ud83d¦\ude80\ud83d¦\U0001F680¦\U0000D83D¦\U00110000¦"\/"¦"a\ud83d\ude80"¦`+
	`:¦: ¦: ¦-¦- ¦- ¦?¦? ¦,¦, ¦[¦]¦{¦}¦[]¦{}¦#¦ #¦ # note¦@¦%¦`+"`¦"+
	`&a ¦&a ¦&b ¦&narrow ¦&a.b ¦&¦*a¦*a ¦*b¦*narrow¦*environment¦*¦<<¦<<: ¦<<: *a¦=¦=: ¦a¦b¦a: ¦b: ¦k: v¦`+
	"|¦>¦|\n¦>-\n¦|+\n¦|2\n¦|0\n¦|#¦|\n  \tx\n¦|\n            \tx\n¦---¦---\n¦--- ¦...¦...\n¦"+
	"%YAML 1.1\n¦%YAML 1.2\n---\n¦%YAML 2.0\n---\n¦%YAML 1.1#\n---\n¦%FOO a\tb\n---\n¦%FOO\n¦%TAG !e! tag:yaml.org,2002:\n---\n¦"+
	"! ¦!x ¦!e!str ¦!!str ¦!!int ¦!!float ¦!!bool ¦!!null ¦!!binary ¦!!timestamp ¦!!seq ¦!!map ¦!!set ¦!!omap ¦!!merge ¦!<tag:yaml.org,2002:str> ¦"+
	"0¦1¦_¦.¦0x_¦0b_¦0x1F¦0b11¦017¦08¦0o7¦-0¦+1¦1:30¦1:30.5¦1e3¦1.e+3¦.5¦.inf¦-.INF¦.nan¦99999999999999999999¦yes¦No¦~¦null¦"+
	"2026-02-28¦2026-02-30¦2024-02-29¦0000-01-01¦2026-13-01¦2026-1-1 1:00:00¦2026-01-01T24:00:00¦2026-01-01 10:00:60¦2026-01-01 10:00:00 +24¦2026-01-01 10:00:00.5Z", "¦")

// mutate makes one to three small changes to a text, mostly where a token starts or ends.
func mutate(random *rand.Rand, text string) string {
	for range 1 + random.IntN(2)*random.IntN(3) {
		at := random.IntN(len(text) + 1)
		line := lineStart(text, at)
		next := nextLine(text, at)
		end := at
		put := pick(random, fragments)
		switch random.IntN(10) {
		case 0:
			at = line
			end = line
		case 1:
			at = max(line, next-1)
			end = at
		case 2, 3, 4: // insert the fragment in place of a value, or before a value
			if i := strings.Index(text[line:next], ": "); i >= 0 {
				at = line + i + 2
				end = pick(random, []int{at, max(at, next-1)})
			}
		case 5: // insert the fragment in place of a space
			if i := strings.IndexByte(text[at:], ' '); i >= 0 {
				at += i
				end = at + 1
			}
		case 6:
			end = min(at+1+random.IntN(3), len(text))
			put = ""
		case 7:
			at = pick(random, []int{0, len(text)})
			end = at
		}
		text = strings.ToValidUTF8(text[:at]+put+text[end:], "")
	}
	return text
}

// jumble joins random fragments, to reach cases that no mutation of a valid file reaches.
func jumble(random *rand.Rand) string {
	var text strings.Builder
	for range 1 + random.IntN(5) {
		text.WriteString(pick(random, fragments))
	}
	frame := pick(random, []string{
		"§", "k: §\n", "- §\n- z\n", "k: [§]\n", "{§}", "k: \"§\"\n",
		"j: &a {x: 1}\nk:\n  §\nl: *a\n", "k: |\n  §\n  z\n", "k: a§\n  z\n",
	})
	return strings.Replace(frame, "§", text.String(), 1)
}

// mutatedTexts returns mutations of the sample files, and five texts of random fragments for each mutation.
func mutatedTexts(t testing.TB) (texts []string) {
	random := newRandom()
	sound := samples(t)
	for range *mutants {
		texts = append(texts, mutate(random, pick(random, sound)))
	}
	for range 5 * *mutants {
		texts = append(texts, jumble(random))
	}
	return texts
}

// generatedMaster repeats one config under new keys, up to a size.
func generatedMaster(t testing.TB, size int) string {
	sample, err := os.ReadFile("testdata/samples/master.yaml")
	if err != nil {
		t.Fatal(err)
	}
	config := strings.Replace(NewFile("", string(sample), nil).Blocks(Mapping)[0].Text(), "&narrow ", "", 1)
	var master strings.Builder
	for master.Len() < size {
		fmt.Fprintf(&master, "c%d-%s", master.Len(), config)
	}
	return master.String()
}

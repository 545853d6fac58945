package yamldoc

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// askPyYAML returns what yaml.safe_load makes of each text. The arguments go to testdata/pyyaml.py.
func askPyYAML(t *testing.T, texts []string, args ...string) (answers []string) {
	python := os.Getenv("SWEEPLINT_PYTHON")
	if python == "" {
		t.Skip("set SWEEPLINT_PYTHON to a Python that has PyYAML")
	}
	question, err := json.Marshal(texts)
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), python, append([]string{"testdata/pyyaml.py"}, args...)...)
	command.Stdin = bytes.NewReader(question)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err == nil {
		err = json.Unmarshal(output, &answers)
	}
	if err != nil || len(answers) != len(texts) {
		t.Fatalf("%d answers for %d texts: %v", len(answers), len(texts), err)
	}
	return answers
}

// describe writes a value as testdata/pyyaml.py does.
func describe(n Node) string {
	var parts []string
	switch n.Kind() {
	case Bool:
		return n.Canonical()
	case Int:
		if value, ok := n.Int(); ok {
			return strconv.Itoa(value)
		}
		return "huge"
	case Float:
		value, _ := parseFloat(n.Text())
		return "float:" + describeNumber(value)
	case Date:
		return "date"
	case String:
		return fmt.Sprintf("text:%x", n.Text())
	case List:
		for _, item := range n.Items() {
			parts = append(parts, describe(item))
		}
		return "[" + strings.Join(parts, " ") + "]"
	case Mapping:
		for key, value := range n.Fields() {
			name := describe(key)
			if number, ok := key.Float(); ok && key.Kind() < Date && math.Abs(number) < 1<<63 {
				name = describeNumber(number)
			}
			parts = append(parts, name+"="+describe(value))
		}
		slices.Sort(parts)
		return "{" + strings.Join(parts, " ") + "}"
	default:
		return "null"
	}
}

func describeNumber(value float64) string {
	if math.IsNaN(value) {
		return "nan"
	}
	return fmt.Sprintf("%016x", math.Float64bits(value+0))
}

func compareWithPyYAML(t *testing.T, texts []string) {
	refused := 0
	differing := 0
	for i, theirs := range askPyYAML(t, texts) {
		block := NewFile("test.yaml", texts[i], nil).Whole()
		ours := describe(block.Value())
		same := ours == theirs || theirs == "opaque"
		if block.Broken() {
			refused++
			ours = block.Err().Error()
			same = strings.HasPrefix(theirs, "refused") || theirs == "recursive"
		}
		if !same {
			differing++
			if differing <= 30 {
				t.Errorf("%q\n\tours: %.200s\n\tPyYAML: %.200s", texts[i], ours, theirs)
			}
		}
	}
	t.Logf("%d texts, %d of them refused; %d read differently", len(texts), refused, differing)
}

func TestPyYAMLAgrees(t *testing.T) {
	texts := mutatedTexts(t)
	t.Run("known differences", func(t *testing.T) {
		compareWithPyYAML(t, slices.Concat(slices.Collect(maps.Keys(loadable)), slices.Collect(maps.Keys(unloadable))))
	})
	t.Run("samples", func(t *testing.T) { compareWithPyYAML(t, sampleFiles(t)) })
	t.Run("mutants", func(t *testing.T) { compareWithPyYAML(t, texts[:*mutants]) })
	t.Run("jumbles", func(t *testing.T) { compareWithPyYAML(t, texts[*mutants:]) })
}

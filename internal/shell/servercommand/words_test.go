package servercommand_test

import "testing"

func TestAValueLosesItsQuotesAndEscapes(t *testing.T) {
	scripts{
		`vllm serve --a x\ y\z`:     `vllm: --a=x yz`,
		`vllm serve --a "\$x\z"`:    `vllm: --a=$x\z`,
		`vllm serve --a '\$x'`:      `vllm: --a=\$x`,
		`vllm serve --a x"y"'z' w`:  `vllm: --a=xyz=w`,
		`vllm serve --a=x y --b= z`: `vllm: --a=x --b=`,
	}.check(t)
}

func TestWhatIsBuiltAtRunTimeIsLeftOut(t *testing.T) {
	scripts{
		`vllm serve --a $'x\n'`:        "vllm: --a",
		`vllm serve --a $(x) y`:        "vllm: --a",
		`vllm serve --a x $Y z`:        "vllm: --a=x",
		`vllm serve --a $X'y'`:         "vllm: --a",
		`vllm serve --a$X --b${X}=1`:   "vllm:",
		`sh -c 'vllm serve --a $X'`:    "vllm: --a",
		`sh -c 'vllm serve --a "x" y'`: "vllm: --a",
	}.check(t)
}

func TestOnlyAPlainExpansionSplicesAVariable(t *testing.T) {
	for expansion, want := range map[string]string{
		`$A`: " --a", `"${A}"`: " --a", `${A:-}`: " --a", `${A:?--b}`: " --a", `${A:---b}`: " --b --a", `${B+--b 1}`: " --b=1", `"${B:+--b 1}"`: "",
		`x$A`: "", `$B$A`: "", `${#A}`: "", `${!A}`: "", `${A/a/b}`: "", `${A:1}`: "",
	} {
		scripts{"A=--a\nvllm serve " + expansion: "vllm:" + want}.check(t)
	}
}

func TestAStringIsDividedAtBlanksOutsideItsQuotes(t *testing.T) {
	for value, want := range map[string]string{
		"'--a  1\t--b\n2'":          "--a=1 --b=2",
		`'--a "x --b y" --c 1'`:     "--a --c=1",
		`"--a 'x --b y' --c 1"`:     "--a --c=1",
		`"--a 'x \" --b y' --c 1"`:  "--a --c=1",
		`"--a $(x) --b ${X:+--c}"`:  "--a --b --c",
		`"--a 1 && other --b"`:      "--a=1",
		`"--a 1 ; other --b"`:       "--a=1",
		`"--a 1 >log --b"`:          "--a=1",
		`"--a 1 | other --b"`:       "--a=1",
		`--a" 1 "'--b 2'" --c=$X"`:  "--a=1 --b=2 --c",
		`"--a x\\y --b \$X --c 1 "`: "--a --b --c=1",
	} {
		scripts{"A=" + value + "\nvllm serve $A": "vllm: " + want}.check(t)
	}
}

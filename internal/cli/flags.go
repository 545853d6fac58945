package cli

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/internal/workspace"
	"github.com/sweeplint/sweeplint/lint"
)

// A choice is a flag with a fixed set of values.
type choice struct {
	value   *string
	choices []string
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return strings.Join(c.choices, "|") }

func (c choice) Set(value string) error {
	if !slices.Contains(c.choices, value) {
		return errors.New("write " + wording.Or(c.choices))
	}
	*c.value = value
	return nil
}

// choiceFlag adds a flag whose default is the first choice.
func choiceFlag(cmd *cobra.Command, value *string, name, usage string, choices ...string) {
	*value = choices[0]
	cmd.Flags().Var(choice{value, choices}, name, usage)
	// Registering a completion fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

// configFromFlag adds --config-from. The value stays empty if the flag is not given, because the default depends on the environment.
func configFromFlag(cmd *cobra.Command, value *string, usage string) {
	choiceFlag(cmd, value, "config-from", usage+" (default: base under a GitHub event, else head)", string(workspace.FromHead), string(workspace.FromBase))
	*value = ""
	cmd.Flag("config-from").DefValue = ""
}

// configFrom converts the value of --config-from, which is empty by default, to the side whose configuration is used.
func configFrom(flag string) workspace.ConfigFrom {
	return cmp.Or(workspace.ConfigFrom(flag), workspace.FromBaseOnGitHub)
}

// labelsFlag adds --labels. If the flag is not given, labels stays nil, which means that the pull request's labels are unknown.
func labelsFlag(cmd *cobra.Command, labels *[]string) {
	cmd.Flags().Func("labels", "the pull request's `LABELS`, separated by commas; '' for none", func(list string) error {
		*labels = []string{}
		for label := range strings.SplitSeq(list, ",") {
			label = strings.TrimSpace(label)
			if label != "" {
				*labels = append(*labels, label)
			}
		}
		return nil
	})
}

// A prNumber is the value of --pr: a pull request's number, with or without a leading #.
type prNumber int

func (n *prNumber) String() string { return strconv.Itoa(int(*n)) }
func (n *prNumber) Type() string   { return "N" }

func (n *prNumber) Set(value string) error {
	parsed, err := strconv.Atoi(strings.TrimPrefix(value, "#"))
	if err != nil || parsed < 1 {
		return errors.New("write the pull request's number, such as 1664")
	}
	*n = prNumber(parsed)
	return nil
}

// ruleFlags choose which rules run, and which severity makes the command fail.
type ruleFlags struct {
	only, disable []string
	failOn        string
}

func (f *ruleFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&f.only, "only", nil, "run only these `RULES`, separated by commas")
	cmd.Flags().StringSliceVar(&f.disable, "disable", nil, "do not run these `RULES`")
	f.addFailOn(cmd)
}

func (f *ruleFlags) addFailOn(cmd *cobra.Command) {
	choiceFlag(cmd, &f.failOn, "fail-on", "the severity that gives exit status 1", "error", "warning", "never")
}

func (f *ruleFlags) check(a *app, cmd *cobra.Command) error {
	if cmd.Flags().Changed("only") && len(f.only) == 0 {
		return errors.New("--only names no rule, so nothing would be checked; name one, or drop the flag")
	}
	for _, names := range [][]string{f.only, f.disable} {
		for i := range names {
			names[i] = strings.TrimSpace(names[i])
			if err := a.checkRuleName(names[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

// status returns the exit status that --fail-on asks for, given the number of findings of each severity.
func (f *ruleFlags) status(count func(lint.Severity) int) int {
	errorsFail := f.failOn != "never" && count(lint.Error) > 0
	warningsFail := f.failOn == "warning" && count(lint.Warning) > 0
	if errorsFail || warningsFail {
		return ExitFindings
	}
	return 0
}

// checkMessages refuses an empty -m, which would become an empty bullet in the changelog.
func checkMessages(messages []string) error {
	if slices.ContainsFunc(messages, func(text string) bool { return strings.TrimSpace(text) == "" }) {
		return errors.New("-m is empty; say what changed and why")
	}
	return nil
}

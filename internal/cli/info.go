package cli

import (
	"cmp"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/report/manual"
	"github.com/sweeplint/sweeplint/internal/report/schemas"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/schema"
)

// release is sweeplint's version. It is a constant in the source because pre-commit builds sweeplint without ldflags or git tags.
const release = "0.3.0"

// version returns the release number, followed by the commit if the build has recorded a commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Path == "github.com/sweeplint/sweeplint" {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return release + "+" + git.Short(setting.Value)
			}
		}
	}
	return release
}

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print the version", Args: takes(0, 0),
		Run: func(*cobra.Command, []string) { a.stdout.print("sweeplint " + version() + "\n") },
	}
}

type ruleInfo struct {
	Name     string        `json:"name"`
	Severity lint.Severity `json:"severity"`
	Summary  string        `json:"summary"`
}

func (a *app) rulesCommand() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use: "rules", Short: "List the rules and their default severities", Args: takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			infos := []ruleInfo{}
			var table report.Table
			for _, rule := range a.rules {
				infos = append(infos, ruleInfo{rule.Name, rule.Severity, rule.Summary()})
				table.Rows = append(table.Rows, []string{rule.Name, string(rule.Severity), rule.Summary()})
			}
			switch format {
			case "json":
				return report.WriteJSON(a.stdout, infos)
			case "markdown":
				a.stdout.print(manual.Page(a.rules))
			default:
				a.stdout.print(table.Text())
			}
			return nil
		},
	}
	choiceFlag(cmd, &format, "format", "the output format; markdown is the whole manual", "text", "json", "markdown")
	return cmd
}

func (a *app) explainCommand() *cobra.Command {
	names := lint.Names(a.rules)
	return &cobra.Command{
		Use:       "explain RULE",
		Short:     "Say what a rule checks, why, and how to satisfy it",
		Example:   "  sweeplint explain " + cmp.Or(names...),
		Args:      takes(1, 1),
		ValidArgs: names,
		RunE: func(_ *cobra.Command, args []string) error {
			if err := a.checkRuleName(args[0]); err != nil {
				return err
			}
			a.stdout.print(manual.Explain(a.rules[slices.Index(names, args[0])]))
			return nil
		},
	}
}

func (a *app) schemaCommand() *cobra.Command {
	inputs := schema.Names()
	outputs := schemas.Names()
	names := slices.Concat(inputs, outputs)
	return &cobra.Command{
		Use:   "schema NAME",
		Short: "Print the JSON Schema of a file or of a command's output",
		Long: "Print a JSON Schema.\n\nOf a file, for editors: " + strings.Join(inputs, ", ") + ".\n" +
			"Of what a command prints with --format json: " + strings.Join(outputs, ", ") + ".",
		Example:   "  sweeplint schema master > configs/master.schema.json\n  sweeplint schema check",
		Args:      takes(1, 1),
		ValidArgs: names,
		RunE: func(_ *cobra.Command, args []string) error {
			err := checkName("schema", args[0], names, "write "+wording.Or(names))
			text, isInput := schema.Text(args[0])
			if err == nil && !isInput {
				text, err = schemas.Text(args[0])
			}
			a.stdout.print(text)
			return err
		},
	}
}

package cli

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/config"
	"github.com/sweeplint/sweeplint/internal/registry"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/internal/workspace"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep/imageref"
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
	// It fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

// configFromFlag adds --config-from. It stays empty unless it is given, since its default depends on the environment.
func configFromFlag(cmd *cobra.Command, value *string, usage string) {
	choiceFlag(cmd, value, "config-from", usage+" (default: base under a GitHub event, else head)", string(workspace.FromHead), string(workspace.FromBase))
	*value = ""
	cmd.Flag("config-from").DefValue = ""
}

// configFrom returns whose configuration counts, given the value of --config-from.
func configFrom(flag string) workspace.ConfigFrom {
	return cmp.Or(workspace.ConfigFrom(flag), workspace.FromBaseOnGitHub)
}

// labelsFlag adds --labels. They stay nil, which means unknown, unless it is given.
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

// A number is the flag for a pull request's number.
type number int

func (n *number) String() string { return strconv.Itoa(int(*n)) }
func (n *number) Type() string   { return "N" }

func (n *number) Set(value string) error {
	parsed, err := strconv.Atoi(strings.TrimPrefix(value, "#"))
	if err != nil || parsed < 1 {
		return errors.New("write the pull request's number, such as 1664")
	}
	*n = number(parsed)
	return nil
}

// ruleFlags choose the rules, and which findings fail the run.
type ruleFlags struct {
	only, disable []string
	failOn        string
}

func (f *ruleFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&f.only, "only", nil, "run only these `RULES`, separated by commas")
	cmd.Flags().StringSliceVar(&f.disable, "disable", nil, "do not run these `RULES`")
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

func (f *ruleFlags) status(count func(lint.Severity) int) int {
	if f.failOn != "never" && count(lint.Error) > 0 || f.failOn == "warning" && count(lint.Warning) > 0 {
		return ExitFindings
	}
	return 0
}

// registryFlags say where and how long images are looked up.
type registryFlags struct {
	mirrors, allow []string
	timeout        time.Duration
}

func (f *registryFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.mirrors, "mirror", nil, "send a registry's requests elsewhere, as `HOST=HOST:PORT` (repeatable)")
	cmd.Flags().StringSliceVar(&f.allow, "allow-registry", nil, "also contact these `HOSTS`")
	cmd.Flags().DurationVar(&f.timeout, "timeout", time.Minute, "the time for all registry look-ups together")
}

// addWithSources is add for a command that also reads sources, to which the time-out applies too.
func (f *registryFlags) addWithSources(cmd *cobra.Command) {
	f.add(cmd)
	cmd.Flag("timeout").Usage += ", and how long a source may stay silent"
}

func (f *registryFlags) checkTimeout() error {
	if f.timeout <= 0 {
		return errors.New("--timeout must be above zero, such as 30s")
	}
	return nil
}

func (f *registryFlags) resolver(a *app, configured config.Registries) (*registry.Resolver, error) {
	options := registry.Options{Allow: configured.Allow, Mirrors: map[string]string{}, Timeout: f.timeout, Progress: a.stderr.progress("resolving image")}
	if err := f.checkTimeout(); err != nil {
		return nil, err
	}
	if options.Allow == nil {
		options.Allow = registry.DefaultAllow
	}
	options.Allow = slices.Concat(options.Allow, f.allow)
	for _, host := range slices.Sorted(maps.Keys(configured.Mirrors)) {
		options.Mirrors[imageref.CanonicalHost(host)] = configured.Mirrors[host]
	}
	for _, pair := range f.mirrors {
		host, mirror, _ := strings.Cut(pair, "=")
		if config.CheckHost(host) != nil || config.CheckHost(mirror) != nil {
			return nil, errors.New("--mirror takes HOST=HOST:PORT, without a scheme, credentials or a path, as in docker.io=127.0.0.1:5000")
		}
		options.Mirrors[imageref.CanonicalHost(host)] = mirror
	}
	return registry.New(options), nil
}

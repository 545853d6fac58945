package cli

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/config"
	"github.com/sweeplint/sweeplint/internal/registry"
	"github.com/sweeplint/sweeplint/internal/workspace"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// registryFlags say which registries images are looked up in, and how long the look-ups may take.
type registryFlags struct {
	mirrors, allow []string
	timeout        time.Duration
}

func (f *registryFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.mirrors, "mirror", nil, "send a registry's requests elsewhere, as `HOST=HOST:PORT` (repeatable)")
	cmd.Flags().StringSliceVar(&f.allow, "allow-registry", nil, "also contact these `HOSTS`")
	cmd.Flags().DurationVar(&f.timeout, "timeout", time.Minute, "the time for all registry look-ups together")
}

// addWithSources adds the registry flags to a command that also reads engine sources, for which --timeout applies too.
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
	options := registry.Options{
		Allow:        configured.Allow,
		Mirrors:      configured.CanonicalMirrors(),
		Timeout:      f.timeout,
		Progress:     a.stderr.progress("resolving image"),
		ListProgress: a.stderr.progress("listing the tags of repository"),
	}
	if err := f.checkTimeout(); err != nil {
		return nil, err
	}
	if options.Allow == nil {
		options.Allow = registry.DefaultAllow
	}
	options.Allow = slices.Concat(options.Allow, f.allow)
	for _, pair := range f.mirrors {
		host, mirror, _ := strings.Cut(pair, "=")
		if config.CheckHost(host) != nil || config.CheckHost(mirror) != nil {
			return nil, errors.New("--mirror takes HOST=HOST:PORT, without a scheme, credentials or a path, as in docker.io=127.0.0.1:5000")
		}
		options.Mirrors[imageref.CanonicalHost(host)] = mirror
	}
	return registry.New(options), nil
}

// registriesToAsk returns the base's registries, because a change's author chooses the images. Without a base it returns the working tree's registries.
func registriesToAsk(view *workspace.View) config.Registries {
	if view.Base == nil {
		return view.Config.Registries
	}
	return view.TrustedRegistries()
}

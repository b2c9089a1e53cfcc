package cli

import (
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/net/protocol"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// checkSharing refuses what a server or a guest has no use for.
func (o *Options) checkSharing() error {
	s := o.Typed
	switch {
	case config.Host.Given(s) && config.Join.Given(s):
		return usagef("--host serves a world and --join plays in another's; give one")
	case config.Host.Given(s) && IsBatch(s.Without(config.Script)):
		return usagef("--host only serves; to make a picture or a file of its world, --join it")
	case config.Host.Given(s) && config.ThreeD.Get(s):
		return usagef("--3d locks one player's own cut, so it cannot go with --host")
	case config.TLSKey.Given(s) && !config.TLSCert.Given(s):
		return usagef("--tls-key needs --tls-cert")
	}
	if address, given := config.Public.Lookup(s); given {
		if _, err := protocol.ReadPage(address); err != nil {
			return usagef("--public: %w", err)
		}
	}
	serves := config.Host.Given(s) || !IsBatch(s) && !config.Join.Given(s)
	ofServers := need{keys(config.Secret, config.Public, config.TLSCert, config.Web), "--host, or a window that invites", serves}
	if err := o.require([]need{ofServers}, ""); err != nil {
		return err
	}
	address, given := config.Join.Lookup(s)
	if !given {
		return nil
	}
	if _, err := protocol.ReadInvitation(address); err != nil {
		return usagef("--join: %w", err)
	}
	hosts := keys(config.Seed, config.Save, config.From, config.TimeOfDay, config.Weather, config.Clock, config.Embed, config.BenchSoak)
	for _, key := range append(hosts, config.KeysIn(config.Saves)...) {
		// A world's file may be the guest's own copy.
		if name := key.Describe().Name; s.HasAny(key) && (name != config.World.Name || !catalog.IsFile(config.World.Get(s))) {
			return usagef("--%s cannot go with --join, where the world and its time are the host's", name)
		}
	}
	return nil
}

// TakeSource is [Options.OpenSource] for one that a server has given.
func (o *Options) TakeSource(src catalog.Source) error {
	o.Stored = src.Origin().Settings
	return o.checkOpened(src)
}

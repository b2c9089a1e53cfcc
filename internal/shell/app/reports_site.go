//go:build site

package app

import "errors"

// The published site is built without the checks and the benchmarks, which its visitors have no way to ask for.
var errNoChecks = errors.New("this build has no checks or benchmarks")

func (a *app) count() error       { return errNoChecks }
func (a *app) benchCut() error    { return errNoChecks }
func (a *app) benchBodies() error { return errNoChecks }
func (a *app) benchFrame() error  { return errNoChecks }
func (a *app) benchLoad() error   { return errNoChecks }
func (a *app) soak() error        { return errNoChecks }
func (a *app) verify() error      { return errNoChecks }
func (a *app) validate() error    { return errNoChecks }

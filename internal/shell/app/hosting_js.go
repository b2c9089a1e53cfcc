package app

import "errors"

func (a *app) startHost(string) error {
	return errors.New("a page cannot have guests; download its save, and invite them from the desktop program")
}

func networkAddress() string { return "" }

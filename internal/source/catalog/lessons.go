package catalog

import (
	"strings"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/source/lessons"
	"github.com/hypercut/hypercut/internal/source/luascene"
)

// Lessons are the built-in ones, in order. What each shows is its title.
var Lessons []BuiltIn

// Opening one looks its name up, so the table cannot be its own initialiser.
func init() {
	for _, name := range lessons.Names {
		open := func(o Origin) (Source, error) { return sourceOfScript(o, strings.NewReader(lessons.Script(name))) }
		Lessons = append(Lessons, BuiltIn{config.LessonPrefix + name, lessons.Title(name), SceneKind, open})
	}
}

// LessonOf returns nil unless a source is a lesson.
func LessonOf(src Source) *luascene.Lesson {
	if scripted, ok := src.(Scripted); ok {
		return scripted.Scene().Lesson
	}
	return nil
}

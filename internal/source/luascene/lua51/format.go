package lua51

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// conversion is one item of a format, as in C's printf.
type conversion struct {
	flags            string
	width, precision int
	hasPrecision     bool
	verb             byte
}

var conversionSyntax = regexp.MustCompile(`^([-+ #0]{0,5})(\d{0,2})(\.\d{0,2})?([cdiouxXeEfgGqs])`)

// format is string.format.
func format(l *lua.LState) int {
	rest := checkString(l, 1)
	var out strings.Builder
	for argument := 2; ; {
		text, after, found := strings.Cut(rest, "%")
		out.WriteString(text)
		if !found {
			return push(l, lua.LString(out.String()))
		}
		if strings.HasPrefix(after, "%") {
			out.WriteByte('%')
			rest = after[1:]
			continue
		}
		c, size := parseConversion(after)
		if size == 0 {
			l.RaiseError("invalid option '%%%.6s' to 'format'", after)
		}
		out.WriteString(c.write(l, argument))
		argument++
		rest = after[size:]
	}
}

// parseConversion reads what follows a %, and returns how many bytes it took: none if it is not valid.
func parseConversion(text string) (conversion, int) {
	if text != "" && strings.IndexByte("dsf", text[0]) >= 0 {
		return conversion{verb: text[0]}, 1
	}
	parts := conversionSyntax.FindStringSubmatch(text)
	if parts == nil {
		return conversion{}, 0
	}
	c := conversion{flags: parts[1], hasPrecision: parts[3] != "", verb: parts[4][0]}
	// No digits mean 0, which is what Atoi gives.
	c.width, _ = strconv.Atoi(parts[2])
	c.precision, _ = strconv.Atoi(strings.TrimPrefix(parts[3], "."))
	return c, len(parts[0])
}

var quoter = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)

// write converts an argument.
func (c conversion) write(l *lua.LState, argument int) string {
	switch c.verb {
	case 'c':
		return c.pad("", string([]byte{byte(checkInt(l, argument))}), false)
	case 'q':
		return `"` + quoter.Replace(checkString(l, argument)) + `"`
	case 's':
		text := plainText(l.CheckAny(argument))
		if c.hasPrecision {
			text = text[:min(len(text), c.precision)]
		}
		return c.pad("", text, false)
	case 'e', 'E', 'f', 'g', 'G':
		return c.float(CheckNumber(l, argument))
	}
	return c.integer(CheckNumber(l, argument))
}

func (c conversion) has(flag string) bool { return strings.Contains(c.flags, flag) }

func (c conversion) sign(isNegative bool) string {
	switch {
	case isNegative:
		return "-"
	case c.has("+"):
		return "+"
	case c.has(" "):
		return " "
	}
	return ""
}

// pad fills the width. Zeros go between the prefix and the digits.
func (c conversion) pad(prefix, digits string, allowsZeros bool) string {
	missing := max(c.width-len(prefix)-len(digits), 0)
	switch {
	case c.has("-"):
		return prefix + digits + strings.Repeat(" ", missing)
	case c.has("0") && allowsZeros:
		return prefix + strings.Repeat("0", missing) + digits
	}
	return strings.Repeat(" ", missing) + prefix + digits
}

func (c conversion) integer(x float64) string {
	// C leaves a number that does not fit undefined. This is what an x86 gives.
	whole := int64(math.MinInt64)
	if math.Abs(x) < 1<<63 {
		whole = int64(x)
	}
	bits := uint64(whole)
	prefix := ""
	if c.verb == 'd' || c.verb == 'i' {
		prefix = c.sign(whole < 0)
		if whole < 0 {
			bits = -bits
		}
	} else if x >= 1<<63 && x < 1<<64 {
		bits = uint64(x)
	}
	base := 10
	switch c.verb {
	case 'o':
		base = 8
	case 'x', 'X':
		base = 16
	}
	digits := strconv.FormatUint(bits, base)
	if c.hasPrecision {
		digits = strings.TrimPrefix(digits, "0")
		digits = strings.Repeat("0", max(c.precision-len(digits), 0)) + digits
	}
	if c.has("#") && base == 8 && !strings.HasPrefix(digits, "0") {
		prefix = "0"
	}
	if c.has("#") && base == 16 && bits != 0 {
		prefix = "0x"
	}
	return c.inCase(c.pad(prefix, digits, !c.hasPrecision))
}

func (c conversion) float(x float64) string {
	switch {
	case math.IsNaN(x):
		// The sign of a NaN depends on the processor, and a scene must not.
		return c.inCase(c.pad(c.sign(false), "nan", false))
	case math.IsInf(x, 0):
		return c.inCase(c.pad(c.sign(x < 0), "inf", false))
	}
	precision := 6
	if c.hasPrecision {
		precision = c.precision
	}
	layout := "%.*"
	if c.has("#") {
		layout = "%#.*"
	}
	digits := fmt.Sprintf(layout+string(rune(c.verb)), precision, math.Abs(x))
	return c.pad(c.sign(math.Signbit(x)), digits, true)
}

// inCase gives a number's letters the case of the verb.
func (c conversion) inCase(text string) string {
	if c.verb < 'a' {
		return strings.ToUpper(text)
	}
	return text
}

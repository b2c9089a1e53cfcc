package lua51

import "strings"

// inClass reports whether a byte is in a class of a pattern, such as "a", ".", "%d" or "[^xyz]".
func inClass(b byte, class string) bool {
	switch class[0] {
	case '.':
		return true
	case '%':
		return inNamedClass(b, class[1])
	case '[':
		members, isComplement := strings.CutPrefix(class[1:len(class)-1], "^")
		return inSet(b, members) != isComplement
	}
	return b == class[0]
}

// inSet reports whether a byte is one of the members that stand between a set's brackets.
func inSet(b byte, members string) bool {
	for i := 0; i < len(members); i++ {
		found := b == members[i]
		if members[i] == '%' {
			found = inNamedClass(b, byteAt(members, i+1))
			i++
		} else if i+2 < len(members) && members[i+1] == '-' {
			found = b >= members[i] && b <= members[i+2]
			i += 2
		}
		if found {
			return true
		}
	}
	return false
}

// inNamedClass takes the byte after a %. A capital names the complement, and one that names no class stands for itself.
func inNamedClass(b, name byte) bool {
	var found bool
	switch lowerCase(name) {
	case 'a':
		found = isLetter(b)
	case 'c':
		found = b < ' ' || b == 0x7f
	case 'd':
		found = isDigit(b)
	case 'l':
		found = isLetter(b) && !isUpper(b)
	case 'p':
		found = b > ' ' && b < 0x7f && !isLetter(b) && !isDigit(b)
	case 's':
		found = strings.IndexByte(whiteSpace, b) >= 0
	case 'u':
		found = isUpper(b)
	case 'w':
		found = isLetter(b) || isDigit(b)
	case 'x':
		found = isDigit(b) || isLetter(b) && lowerCase(b) <= 'f'
	case 'z':
		found = b == 0
	default:
		return b == name
	}
	return found != isUpper(name)
}

func isDigit(b byte) bool  { return b >= '0' && b <= '9' }
func isUpper(b byte) bool  { return b >= 'A' && b <= 'Z' }
func isLetter(b byte) bool { return isUpper(b) || b >= 'a' && b <= 'z' }

func lowerCase(b byte) byte {
	if isUpper(b) {
		return b - 'A' + 'a'
	}
	return b
}

package main

import (
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"
)

// running is the program with its standard input open.
type running struct {
	*exec.Cmd
	t         *testing.T
	in        io.WriteCloser
	out, logs <-chan string
}

func launch(t *testing.T, dir, flags string) *running {
	t.Helper()
	r := &running{Cmd: program(t, dir, strings.Fields(flags)...), t: t}
	r.out, r.logs = linesOf(t, r.StdoutPipe), linesOf(t, r.StderrPipe)
	var err error
	r.in, err = r.StdinPipe()
	check(t, err)
	check(t, r.Start())
	t.Cleanup(r.kill)
	return r
}

func (r *running) say(lines string) { _, _ = io.WriteString(r.in, lines+"\n") }

func (r *running) kill() {
	_ = r.Process.Kill()
	_ = r.Wait()
}

// end returns the exit code, and the last line of the log.
func (r *running) end() (code int, last string) {
	for last = range r.logs {
	}
	_ = r.Wait()
	return r.ProcessState.ExitCode(), last
}

// serve starts a server, and returns the flag that joins it.
func serve(t *testing.T, dir, flags string) (server *running, join string) {
	t.Helper()
	server = launch(t, dir, "--host 0 "+flags)
	return server, "--log-level warn --join " + await(t, server.out, "") + " "
}

func wantOutput(t *testing.T, o outcome, want string) {
	t.Helper()
	if o.code != 0 || o.stdout != want {
		t.Errorf("want %q, got %+v", want, o)
	}
}

func TestAServerIsJoinedPlayedInAndKeepsEachPlace(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	server, join := serve(t, dir, "--secret secret.txt --seed 7 --save a.hypercut --pose-4d -5.5,200,3.5,-9.5,0,0 --slice-tilt 0.4")
	if !regexp.MustCompile(`--join http://127.0.0.1:\d+/#join=\w{26} $`).MatchString(join) {
		t.Errorf("the invitation is %s", join)
	}
	const build = "fill -3,50,-3,-3 2,60,2,2 gold\nset 9000,70,0,-3 glow\n"
	ada := launch(t, dir, join+"--name Ada --script -")
	ada.say(build + "goto 1.5,150,-2,3\nturn xw -1\nspawn ball 0,400,0,0\nsay hello, class\nsave")
	await(t, ada.out, "saved")
	await(t, server.logs, "Ada: hello, class")
	bo := script(t, dir, join+"--name Bo", "save\nget 9000,70,0,-3\nplayers\nbodies")
	wantOutput(t, bo, "saved\nglow\nAda 1.5,150,-2,3\nBo -5.5,200,3.5,-9.5\n1 ball\n")

	// A guest has the cells of one who plays alone, though they are far from where it stands.
	const dump = "--dump-cells -9,40,-9,-9,9,70,9,9 --dump-file "
	run(t, dir, join+"--pose-4d 5000,100,0,0,0,0 "+dump+"guest.npy")
	script(t, dir, "--seed 7 "+dump+"alone.npy", build)
	if !bytes.Equal(read(t, dir, "guest.npy"), read(t, dir, "alone.npy")) {
		t.Error("the guest's cells differ")
	}

	// A mistake at the console does not stop the server.
	server.say("kick nobody\ninvite\nkick Ada")
	await(t, server.logs, "no player")
	again := await(t, server.out, "#join=")
	if code, last := ada.end(); code != 1 || !strings.Contains(last, "the host has sent you away") {
		t.Errorf("Ada ends with %d: %s", code, last)
	}
	script(t, dir, join, "where").wantOneLine(t, 1, "cannot join 127.0.0.1:", "secret")
	waiting := launch(t, dir, "--join "+again+" --script -")
	waiting.say("set 0,300,0,0 snow\nplayers")
	await(t, waiting.out, "Guest")
	server.say("quit")
	if code, last := waiting.end(); code != 1 || !strings.Contains(last, "stopped sharing") {
		t.Errorf("a guest ends with %d: %s", code, last)
	}
	if code, last := server.end(); code != 0 {
		t.Errorf("the server ends with %d: %s", code, last)
	}

	wantOutput(t, script(t, dir, "--save a.hypercut", "get 0,300,0,0\nplayers\nsave"), "snow\nHost -5.5,200,3.5,-9.5\nsaved\n")
	write(t, dir, "secret.txt", "\ufeff\r\n"+strings.ReplaceAll(string(read(t, dir, "secret.txt")), "\n", "\r\n"))
	_, join = serve(t, dir, "--save a.hypercut --secret secret.txt")
	if _, secret, _ := strings.Cut(again, "#"); !strings.HasSuffix(join, secret+" ") {
		t.Errorf("the invitation %s has become %s", again, join)
	}
	wantOutput(t, script(t, dir, join+"--name ada", "where"), "1.5 150 -2 3 0.4 -1 0 0 0\n")
}

func TestAHundredKillsOfAServerLoseNothingThatWasSaved(t *testing.T) {
	t.Parallel()
	slow(t)
	dir, rng := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	var gets strings.Builder
	saved, unanswered := 0, 0
	for round := range 100 {
		server, join := serve(t, dir, "--world flat --save a.hypercut")
		const each = 60
		place := func(guest, n int) string {
			return fmt.Sprintf("%d,%d,%d,%d", 5*round-250, 70+guest, 3*n-90, -3_999_999_000)
		}
		guests := [2]*running{launch(t, dir, join+"--script -"), launch(t, dir, join+"--script -")}
		for g, guest := range guests {
			for n := range each {
				guest.say("set " + place(g, n) + " gold\nsave")
			}
		}
		// It is killed at some moment in the midst of its writes.
		await(t, guests[0].out, "saved")
		time.Sleep(time.Duration(rng.IntN(30_000)) * time.Microsecond)
		server.kill()
		// An answer may still be on its way to the output.
		time.Sleep(10 * time.Millisecond)
		for g, guest := range guests {
			_ = guest.Process.Kill()
			n := 1 - g
			for range guest.out {
				n++
			}
			guest.kill()
			for i := range n {
				fmt.Fprintln(&gets, "get", place(g, i))
			}
			saved, unanswered = saved+n, unanswered+each-n
		}
	}
	wantOutput(t, script(t, dir, "--save a.hypercut", gets.String()), strings.Repeat("gold\n", saved))
	t.Logf("%d were saved, and %d never answered", saved, unanswered)
	if unanswered == 0 {
		t.Error("no kill came in time")
	}
}

func TestAServerWithNoSaveKeepsWhatIsBuiltInANewOne(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for range 2 {
		server, join := serve(t, dir, "--world flat")
		// It goes on when its input ends.
		check(t, server.in.Close())
		wantOutput(t, script(t, dir, join, "get 0,70,0,0\nset 0,70,0,0 gold"), "air\n")
		if server.Process.Signal(os.Interrupt) != nil {
			t.Skip("this system has no such signal")
		}
		code, last := server.end()
		_, rest, _ := strings.Cut(last, `saved in "`)
		path, _, _ := strings.Cut(rest, `"`)
		if code != 0 || path == "" {
			t.Fatalf("it ends with %d: %s", code, last)
		}
		wantOutput(t, script(t, dir, "--save "+path, "get 0,70,0,0"), "gold\n")
	}
}

func TestTLSByACertificateAndBehindAProxy(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	var behind *url.URL
	proxy := httptest.NewUnstartedServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(behind)
		r.Out.URL.Path = strings.TrimPrefix(r.In.URL.Path, "/class")
	}})
	proxy.StartTLS()
	defer proxy.Close()
	key, err := x509.MarshalPKCS8PrivateKey(proxy.TLS.Certificates[0].PrivateKey)
	check(t, err)
	write(t, dir, "cert.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: proxy.Certificate().Raw})))
	write(t, dir, "key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))

	_, secure := serve(t, dir, "--world flat --tls-cert cert.pem --tls-key key.pem")
	script(t, dir, secure, "players").wantOneLine(t, 1, "certificate is not trusted")
	if runtime.GOOS != "linux" {
		t.Skip("this system has its own store of certificates")
	}
	server, proxied := serve(t, dir, "--world flat --public "+proxy.URL+"/class")
	behind, err = url.Parse("http://" + strings.Fields(await(t, server.logs, "listens on"))[5])
	check(t, err)
	for _, join := range []string{secure, proxied} {
		cmd := program(t, dir, strings.Fields(join+"--script -")...)
		cmd.Env, cmd.Stdin = append(cmd.Env, "SSL_CERT_FILE="+filepath.Join(dir, "cert.pem")), strings.NewReader("get 0,63,0,0")
		if wantOutput(t, finish(t, cmd), "grass\n"); !strings.Contains(join, "https://") {
			t.Errorf("the invitation is %s", join)
		}
	}
}

func TestAGuestOfAVolumeNeedsTheSameFileAndIsFramedAsAlone(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	const dump = "--dump-cells 0,50,0,0,8,58,8,8 --dump-file "
	run(t, dir, dump+"v.npy")
	run(t, dir, "--seed 3 "+dump+"other.npy")
	_, join := serve(t, dir, "--world v.npy")
	script(t, dir, join, "").wantOneLine(t, 1, "your own copy")
	script(t, dir, join+"--world other.npy", "").wantOneLine(t, 1, "not the same")
	script(t, dir, join+"--world v.npy", "threshold 3").wantOneLine(t, 1, "only the host")
	wantOutput(t, script(t, dir, join+"--world v.npy", "where"), script(t, dir, "--world v.npy", "where").stdout)
}

func TestBadSharingFlagsAreRefused(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	_, join := serve(t, dir, "--world flat --save a.hypercut")
	address := strings.Split(join, "/")[2]
	for _, c := range []refusal{
		{"--host 70000", 2, []string{"--host", "port"}}, {"--host ::1:80", 2, []string{"[::1]"}},
		{"--host http://a:1", 2, []string{"--host"}},
		{"--host 0 " + join, 2, []string{"give one"}}, {"--host 0 --shot-file a.png", 2, []string{"only serves"}},
		{"--host 0 --secret a.hypercut", 1, []string{"--secret", "20 to 100"}},
		{"--host 0 --lesson ball", 2, []string{"one player"}}, {"--host 0 --tls-key k", 2, []string{"--tls-cert"}},
		{"--host 0 --tls-cert none.pem", 1, []string{"none.pem"}}, {"--host 0 --web .", 1, []string{"--web"}},
		{"--host 0 --public class.example.org", 2, []string{"https://"}}, {"--host " + address, 1, []string{"cannot listen", "in use"}},
		{"--host 0 --save a.hypercut", 1, []string{"has it open"}}, {"--join " + address, 2, []string{"http://"}},
		{"--join http://" + address, 2, []string{"no secret"}}, {join + "--seed 3", 2, []string{"--seed", "host's"}},
		{join + "--save b.hypercut", 2, []string{"--save"}}, {join + "--name 4D", 2, []string{"starts with a letter"}},
		{join + "--world own.lua --script -", 1, []string{"needs no --world"}},
		{"--join http://" + address + "/other/#join=x --script -", 1, []string{"no hypercut server", "404"}},
	} {
		attempt(t, dir, c.args).wantOneLine(t, c.code, c.words...)
	}
}

func TestAWindowHostsASceneThatChangesAndThenJoinsAnother(t *testing.T) {
	d := newDesktop(t)
	write(t, d.dir, "a.lua", "return box(20)")
	host := d.start("--world a.lua")
	host.console("invite 0")
	invitation := regexp.MustCompile(`http://127\S+`).FindString(await(t, host.logs, "#join="))
	guest := launch(t, t.TempDir(), "--script - --join "+invitation)
	guest.say("get 9,9,0,0")
	if got := await(t, guest.out, ""); got == "air" {
		t.Error("the guest has no box")
	}
	write(t, d.dir, "a.lua", "return ball(10)")
	await(t, host.logs, "Scene reloaded")
	guest.say("players\nget 9,9,0,0")
	await(t, guest.out, "air")
	host.xdo("key", "F6")
	await(t, host.logs, "the guests' work")
	host.console("name Zoe Q")
	await(t, host.logs, "now called")
	host.console("unshare")
	await(t, guest.logs, "stopped sharing")

	server, join := serve(t, d.dir, "--world flat")
	host.console("open " + strings.Fields(join)[3])
	await(t, server.logs, "Zoe Q has joined")
	host.xdo("key", "Return", "type", "hello\r")
	await(t, server.logs, ": hello")
	server.say("quit")
	await(t, host.logs, "alone in a copy")
	host.quit()
}

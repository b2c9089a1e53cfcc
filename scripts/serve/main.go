// Command serve serves a folder on the loopback address, and prints its URL. scripts/web calls it.
package main

import (
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
)

func main() {
	log.SetFlags(0)
	port := flag.String("port", "8044", "the port, or 0 for any")
	base := flag.String("base", "/", "the path that the folder is at")
	flag.Parse()
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", *port))
	if err != nil {
		log.Fatalf("hypercut: %v; name another with -port", err)
	}
	fmt.Printf("http://%v%s\n", listener.Addr(), *base)
	log.Fatal(http.Serve(listener, http.StripPrefix(*base, http.FileServer(http.Dir(flag.Arg(0))))))
}

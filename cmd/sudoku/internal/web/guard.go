package web

import (
	"crypto/subtle"
	"net/http"
	"strings"
)

// maxBody has room for the largest puzzle or link that the reader takes, which is 1 MiB.
const maxBody = 2 << 20

const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard lets through only the requests of whoever has the address, and takes the token off
// their paths. The host is as in "127.0.0.1:8080".
func guard(host, token string, next http.Handler) http.Handler {
	next = http.MaxBytesHandler(http.StripPrefix("/"+token, next), maxBody)
	host = strings.TrimSuffix(host, ":80") // A browser leaves that out.
	alias := strings.Replace(host, "127.0.0.1", "localhost", 1)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")

		given, _, hasSlash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		switch origin := r.Header.Get("Origin"); {
		case r.Host != host && r.Host != alias: // Another site can point its own name at this machine.
			http.Error(w, "This server answers only as "+host+".", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host:
			http.Error(w, "This server answers only its own page.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(given), []byte(token)) != 1:
			http.Error(w, "Open the whole address that sudoku play -web printed.", http.StatusForbidden)
		case !hasSlash: // The page's own addresses are relative to the token.
			http.Redirect(w, r, "/"+token+"/", http.StatusFound)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

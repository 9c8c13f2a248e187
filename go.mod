module github.com/selenite/selenite

go 1.26

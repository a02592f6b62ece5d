FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -o /out/acesup ./cmd/acesup && mkdir /out/data

FROM alpine:3
COPY --from=build /out/acesup /usr/local/bin/acesup
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
ENV ACESUP_ADDR=:8080 ACESUP_DATA=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK CMD ["wget", "-q", "-O", "/dev/null", "http://127.0.0.1:8080/readyz"]
ENTRYPOINT ["acesup"]

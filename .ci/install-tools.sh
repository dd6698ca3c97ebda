# The programs that the suites run against. All but the system packages go into the given folder.

# Downloads fail now and then. Checks are never run twice.
retry() {
  "$@" || { sleep 10 && "$@"; } || { sleep 60 && "$@"; }
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

has() {
  command -v "$1" >/dev/null
}

install_system_packages() {
  local missing=() program
  for program in git openssl wget; do has "$program" || missing+=("$program"); done
  has ps || missing+=(procps)
  has chromium || has google-chrome || missing+=(chromium)
  [ ${#missing[@]} -gt 0 ] || return 0
  retry as_root apt-get update -qq
  retry as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y "${missing[@]}"
}

install_mongod_and_node24() {
  local conda=conda
  if has micromamba; then conda=micromamba; fi
  retry "$conda" create --quiet --yes --override-channels -c conda-forge -p "$1/mongodb" mongodb=8
  retry "$conda" create --quiet --yes --override-channels -c conda-forge -p "$1/node24" nodejs=24
  mkdir "$1/bin"
  ln -s "$1/mongodb/bin/mongod" "$1/bin/mongod"
  ln -s "$1/node24/bin/node" "$1/bin/node24"
  export PATH="$1/bin:$PATH"
}

install_bun_and_deno() {
  retry npm install --prefix "$1/runtimes" bun@1.5.0 deno@2.9.6
  export PATH="$1/runtimes/node_modules/.bin:$PATH"
}

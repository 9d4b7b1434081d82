# shellcheck shell=bash disable=SC2154 # `dev` sources this, and has set `cache`.
# The real servers that the tests use. Each is on loopback, in a folder of its own, and ends with the calling shell.

# What the servers need. PostgreSQL and Gitea refuse to run as root, and another user cannot read root's cache.
open_yard() {
  [[ -z ${yard:-} ]] || return 0
  yard=$(mktemp -d /tmp/proofboard-servers.XXXXXX) servers=()
  ((EUID != 0)) || chown nobody "$yard"
  # After a plain `su`, root has no sbin on its PATH.
  as_user=(env)
  ((EUID != 0)) || as_user=(env "PATH=$PATH:/usr/sbin:/sbin" setpriv --reuid nobody --regid "$(id -g nobody)" --clear-groups)
  trap close_yard EXIT
}

close_yard() {
  [[ ! -e $yard/postgres/postmaster.pid ]] || pg pg_ctl stop --silent --mode immediate
  ((${#servers[@]} == 0)) || kill -KILL "${servers[@]}" 2>/dev/null || true
  wait 2>/dev/null
  rm -rf "$yard"
}

# Below the range from which the system hands ports out.
some_port() { echo $((20000 + RANDOM % 9000)); }

# await NAME COMMAND…
await() {
  for _ in {1..240}; do
    "${@:2}" >/dev/null 2>&1 && return
    sleep 0.5
  done
  die "$1 did not start: $(tail -n 5 "$yard/$1.log")"
}

postgres_programs() {
  local initdb
  for initdb in /usr/lib/postgresql/*/bin/initdb "$(command -v initdb)" "$cache/postgresql/bin/initdb"; do
    [[ -x $initdb ]] && dirname "$initdb" && return
  done
  return 1
}

pg() { (cd "$yard" && "${as_user[@]}" "$pg_programs/$1" --pgdata postgres "${@:2}"); }

# start_postgres [FSYNC]: off unless given, since only a benchmark needs its commits to reach the disk.
start_postgres() {
  postgres_programs >/dev/null || { ((EUID != 0)) && from_conda "$cache/postgresql" postgresql; } ||
    from_debian postgresql || die "install PostgreSQL, then run this again"
  pg_programs=$(postgres_programs)
  open_yard
  pg initdb --username proofboard --auth trust --encoding UTF8 --no-locale --no-sync >/dev/null ||
    die "PostgreSQL could not make its data folder"

  local port
  for port in "$(some_port)" "$(some_port)" "$(some_port)"; do
    if pg pg_ctl start --silent --log postgres.log --options "-h 127.0.0.1 -p $port -k '' -c fsync=${1:-off} -c max_connections=500"; then
      export PROOFBOARD_TEST_POSTGRES=postgres://proofboard@127.0.0.1:$port
      return
    fi
  done
  die "PostgreSQL did not start: $(tail -n 5 "$yard/postgres.log")"
}

# SeaweedFS, with the bucket `tests`.
start_s3() {
  open_yard
  local port part ports=()
  port=$(some_port)
  for part in master volume filer s3; do
    ports+=("-$part.port=$((port++))" "-$part.port.grpc=$((port++))")
  done
  unset "${!AWS_@}"
  export AWS_ACCESS_KEY_ID=tests AWS_SECRET_ACCESS_KEY=$RANDOM$RANDOM$RANDOM AWS_REGION=us-east-1
  export AWS_ENDPOINT=http://127.0.0.1:$((port - 2)) PROOFBOARD_TEST_S3=s3://tests NO_PROXY=127.0.0.1
  mkdir "$yard/s3"
  weed server -dir="$yard/s3" -ip=127.0.0.1 -ip.bind=127.0.0.1 -s3 -s3.ip.bind=127.0.0.1 -s3.port.iceberg=0 "${ports[@]}" \
    -filer.localSocket="$yard/filer.sock" -s3.localSocket="$yard/s3.sock" -master.telemetry=false \
    -master.electionTimeout=1s -master.volumeSizeLimitMB=256 -volume.max=100 -volume.minFreeSpace=0 >"$yard/s3.log" 2>&1 &
  servers+=($!)
  local put=(curl --fail --noproxy '*' --max-time 20 --aws-sigv4 aws:amz:us-east-1:s3 --user "tests:$AWS_SECRET_ACCESS_KEY"
    --header 'x-amz-content-sha256: UNSIGNED-PAYLOAD' --request PUT)
  await s3 "${put[@]}" "$AWS_ENDPOINT/tests"
  await s3 "${put[@]}" --data-binary ready "$AWS_ENDPOINT/tests/ready"
}

# With the admin `dev`.
start_gitea() {
  open_yard
  local port
  port=$(some_port)
  cp "$(command -v gitea)" "$yard/gitea"
  cat >"$yard/gitea.ini" <<EOF
WORK_PATH = $yard/gitea-work
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = $port
ROOT_URL = http://127.0.0.1:$port/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[webhook]
ALLOWED_HOST_LIST = loopback
[cron]
ENABLED = false
[cron.update_checker]
ENABLED = false
EOF
  ((EUID != 0)) || chown nobody "$yard/gitea.ini"
  local gitea=("${as_user[@]}" env --chdir="$yard" "HOME=$yard" "USER=$("${as_user[@]}" id -un)" ./gitea --config "$yard/gitea.ini")
  { "${gitea[@]}" migrate && "${gitea[@]}" admin user create --username dev --email dev@example.invalid --admin \
    --random-password --must-change-password=false; } >"$yard/gitea.log" 2>&1 || die "Gitea: $(tail -n 5 "$yard/gitea.log")"
  PROOFBOARD_TEST_GITEA_TOKEN=$("${gitea[@]}" admin user generate-access-token --username dev --scopes all --raw | tail -n 1)
  export PROOFBOARD_TEST_GITEA_TOKEN PROOFBOARD_TEST_GITEA=http://127.0.0.1:$port
  "${gitea[@]}" web >"$yard/gitea.log" 2>&1 &
  servers+=($!)
  await gitea curl --fail --noproxy '*' "$PROOFBOARD_TEST_GITEA/api/healthz"
}

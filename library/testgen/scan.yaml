# The names of files and directories that are tooling, unless they are part of a package.
tooling:
  files: [
    noxfile.py, toxfile.py, setup.py, fabfile.py, dodo.py, manage.py, versioneer.py, hatch_build.py, pdm_build.py,
    bench.py, "bench_*.py", "benchmark*.py", "*_benchmark.py",
  ]
  directories: [
    bench, benches, benchmark, benchmarks, asv_bench, doc, docs, example, examples, scripts, build, dist, testing,
    third_party, vendor, typing_tests, type_tests, typesafety, "test_*", "tests_*", "*_tests", "*-tests",
  ]

# A function that makes a matching call gets `dimensions`. If there is a `suggestion`, the key is also the type of an
# item of mocks_needed. `calls` is a regular expression for the whole qualified name.
call_categories:
  file_io:
    calls: '(io\.|codecs\.|gzip\.)?open|.*\.(read|write)_(text|bytes)|shutil\.(copy\w*|move|rmtree)|os\.(remove|unlink|rename|makedirs|mkdir)'
    dimensions: [exception]
    suggestion: Use the tmp_path fixture.
  filesystem_query:
    calls: 'os\.path\.(exists|isfile|isdir|islink|getsize|getmtime)|os\.(listdir|scandir|walk|stat)|glob\.i?glob|.*\.(is_file|is_dir|iterdir|rglob)'
    dimensions: []
    suggestion: Create the files under tmp_path.
  network:
    calls: '(requests|httpx|aiohttp|urllib3|urllib\.request|http\.client|socket|smtplib|ftplib|boto3)\.\w+|asyncio\.open_connection'
    dimensions: [exception]
    suggestion: Patch the client, so that no test opens a connection.
  subprocess:
    calls: 'subprocess\.\w+|os\.(system|popen|exec\w+|spawn\w+)|asyncio\.create_subprocess_\w+'
    dimensions: [security]
    suggestion: Patch the call, and assert its arguments.
  database:
    calls: '(sqlite3|psycopg2?|pymysql|asyncpg)\.connect|(.*[._])?(cursor|cur|conn|connection|db|session)\.execute(many|script)?'
    dimensions: [security]
    suggestion: Use an in-memory database, or patch the connection.
  clock:
    calls: 'time\.(time|monotonic|perf_counter|sleep)(_ns)?|(asyncio|trio|anyio)\.sleep|datetime\.(datetime|date)\.(now|utcnow|today)'
    dimensions: []
    suggestion: Patch the clock, so that no test waits or depends on the date.
  random:
    calls: '(random|secrets)\.\w+|uuid\.uuid[14]'
    dimensions: []
    suggestion: Patch or seed the generator.
  code_execution:
    calls: 'eval|exec|(pickle|marshal)\.loads?|yaml\.(unsafe_)?load'
    dimensions: [security]
  numeric:
    calls: '(math|cmath|numpy|decimal|statistics)\..+|float|round'
    dimensions: [data_integrity]
  sorting:
    calls: 'sorted|.*\.sort'
    dimensions: [performance]

# The operators that add the dimension data_integrity. +, % and / are omitted, since they also build strings and paths.
numeric_operators: ["-", "*", "//", "**"]

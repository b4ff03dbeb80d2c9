# What a report does not show. Keys compare in lower case and without separators: apiKey and API_KEY are both apikey.

# Globs for the names of files that are never quoted.
dotenv_files: [".env", ".env.*", "*.env", ".envrc"]

# A key is credential-like if one of these is a whole word of it, or several adjacent words...
credential_words: [
  token, authorization, credential, credentials, creds, apikey, apikeys, privatekey, privatekeys, accesskey, accountkey,
  signingkey, encryptionkey, masterkey, licensekey, clientkey, sshkey, authkey, appkey, authtoken, accesstoken,
  apitoken, apitokens, accesstokens, authtokens, dbpass, smtppass, userpass, adminpass, dbpwd, mysqlpwd,
  dockerconfigjson, dockercfg, connectionstring, subscriptionkey, rolekey,
]
# ...or the end of a word, as in PGPASSWORD.
credential_suffixes: [password, passwords, passwd, passphrase, secret, secrets, secretkey]
# An upper-case name, such as that of an environment variable, is credential-like if it has one of these suffixes...
variable_suffixes: [_KEY, _PAT, _DSN, _WEBHOOK, _WEBHOOK_URL]
# ...unless it ends in one of these.
public_variable_suffixes: [PUBLIC_KEY, PRIMARY_KEY, FOREIGN_KEY, PARTITION_KEY, SORT_KEY, CACHE_KEY]
# These are credential-like only as the whole key, and not for a nested mapping.
scalar_keys: [auth, pass, pwd, cookie, tokens]

# A key that starts or ends with such a word describes a credential, and does not contain one.
descriptive_first_words: [max, min, num, total, existing, use, has, is, allow, require, enable, bos, eos, pad, unk]
descriptive_last_words: [
  name, names, ref, refs, file, files, path, dir, url, uri, endpoint, type, kind, mode, method, format, provider, header,
  env, var, count, length, size, limit, budget, usage, ttl, timeout, lifetime, expiry, expiration, seconds, minutes, days,
  policy, enabled, required, optional, description, namespace, version, username, user,
]

# In {name: DB_PASSWORD, value: x}, the value of a name key decides for the value key beside it.
pair:
  name_keys: [name, key, parameterkey]
  value_keys: [value, default, parametervalue]

# Everything under these keys of such a manifest is masked. kubectl's annotation is a copy of an earlier manifest.
manifest:
  kind_key: kind
  kinds: [Secret, SecretList]
  data_keys: [data, stringdata, kubectlkubernetesiolastappliedconfiguration]

# Values that are not secret under a credential-like key: switches, permissions, types and references to variables.
placeholder: '^(?:(?i:true|false|null|none|yes|no|on|off)|~|read|write|inherit|string|\$\{\{.*\}\}|\$\{\w+\}|\$[A-Z_]+|\$\([A-Z_]+\))$'

# A short word or a number. A message may have it by chance, so there it is masked only in quotes, unless it is a credential.
common_value: '^(?:[A-Za-z]{1,12}|-?\d{1,7}(?:\.\d+)?)$'

# Assignments within any text. The group is the key, and the value follows the match.
assignments:
  - '([\w.-]+)[\\"''*`\]]*[ \t]*(?::=|=>|[:=](?:\*\*)?)[ \t]*'
  - '--([\w-]+)[ \t]+'
  - '<([\w:.-]+)(?: [^<>]*)?>[ \t]*(?:<!\[CDATA\[)?'
  - '(?:name|key)="([\w.-]+)"[ \t]+value='
  - '\(["'']([A-Z_]+)["''],[ \t]*'
  - '^\|[ *`]*([\w. -]+?)[ *`]*\|[ \t]*'
  # A line of a Dockerfile or .netrc, or one whose separator is missing.
  - '^[ \t-]*(?:ENV )?([a-z_][\w.-]*|[A-Z_]+)[ \t]+'
  - '(?:^|[{,])[ \t]*"([\w.-]+)"[ \t]+'
# The value of an assignment is the group that matches. A reference to a variable has none.
assigned_value: '^(?:\$\{\{|\$\{\w+\}|\$\(|\\"(.*?)\\"|"((?:[^"\\]|\\.)*)"?|''([^'']*)''?|`([^`]*)`|(?:(?:Bearer|Basic|[Tt]oken) )?((?:[^\s"''`<>{\[(|=:-][^\s"''`<]*)?[^\s"''`<>{\[(|=:,;)}\]\\-]))'

# Values that are secret under any key. The group is the value. Each starts with a literal, which keeps the search fast.
values:
  - '://[^\s/:@"'']*:([^\s/"'']+)@'
  # A password that contains a slash. Digits before the slash are a port.
  - '://[^\s/:@"'']*:(\d*[^\s\d/@"''][^\s/@"'']*/[^\s@"'']*)@'
  - '://([\w-]{20,})@'
  - 'https?://([\w-]{8,})@'
  - 'curl (?:[^\n|;&]* )?(?:-u ?|--user[ =])["'']?[^\s:"'']+:([^\s"'']+)'
  - 'mysql\w* (?:[^\n|;&]* )?-p["'']?([^\s"'']+)'
  - 'Bearer +([\w.~+/=-]*\d[\w.~+/=-]*)'
  - '-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----((?s:.*?))(?:-----END|\z)'
  - '(gh[pousr]_\w{30,})'
  - '(github_pat_\w{30,})'
  - '(glpat-[\w-]{20,})'
  - '(sk-(?:ant|proj|live)-[\w-]{16,})'
  - '(xox[abprs]-[\w-]{10,})'
  - '(AKIA[A-Z0-9]{16})'

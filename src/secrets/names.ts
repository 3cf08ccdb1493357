// Files that exist to hold secrets, whatever is in them.

const SAMPLE = /[._-](example|examples|sample|template|tmpl|tpl|dist|defaults|schema)([._-]|$)/i;
const CODE = /\.(py|pyi|[cm]?[jt]sx?|md|rst|html)$/i;

const ENVIRONMENT = /(^|\/)(\.env([._ ~-][^/]*)?|[^/]+\.env|env\.txt|\.flaskenv|\.envrc|\.dev\.vars|\.envs\/.+)$/i;
const KEY_FILE = /\.(pem|key|p8)$/i;
const KEY_STORE = /(^|\/)id_(rsa|dsa|ecdsa|ed25519)(?![^/]*\.pub$)[^/]*$|\.(p12|pfx|jks|keystore|ppk|kdbx)$/i;
const CREDENTIALS = new RegExp(
  `(^|/)(${[
    String.raw`[._]netrc|\.pgpass|\.htpasswd|\.git-credentials|\.s3cfg|\.vault-token|\.dockercfg`,
    String.raw`\.aws/credentials|\.docker/config\.json|\.kube/config|kubeconfig(\.ya?ml)?`,
    String.raw`\.?(secrets?|credentials)(\.(local|dev|prod|production))?\.(json|ya?ml|toml|ini)|\.secrets`,
    String.raw`client_secret[^/]*\.json|[^/]+\.tfstate(\.backup)?`,
  ].join('|')})$`,
  'i',
);

/** What a file is, if its name marks it as a secret. A certificate or a public key is none. */
export function secretByName(path: string, text: string): string | null {
  const name = path.slice(path.lastIndexOf('/') + 1);
  if (SAMPLE.test(name) || CODE.test(name) || !text.trim()) return null;
  if (ENVIRONMENT.test(path)) return 'an environment file';
  if (KEY_STORE.test(path)) return 'a private key';
  if (KEY_FILE.test(path))
    return text.includes('-----BEGIN ') && !/PRIVATE KEY|Static key/.test(text) ? null : 'a private key';
  return CREDENTIALS.test(path) ? 'a file of credentials' : null;
}

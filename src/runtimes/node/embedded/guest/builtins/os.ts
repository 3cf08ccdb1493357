import { process } from './process-object.ts';
import { SIGNALS } from './process.ts';

export const HOME = '/home/user';

/** The machine that this runtime is. It has no hardware to report on. */
export const os = {
  EOL: '\n',
  constants: { signals: SIGNALS },
  arch: () => 'x64',
  availableParallelism: () => 1,
  endianness: () => 'LE',
  homedir: () => process.env.HOME ?? HOME,
  hostname: () => 'localhost',
  platform: () => process.platform,
  tmpdir: () => process.env.TMPDIR?.replace(/(?<=.)\/$/, '') ?? '/tmp',
  type: () => 'Linux',
  userInfo: () => ({ uid: 1000, gid: 1000, username: 'user', homedir: HOME, shell: null }),
};

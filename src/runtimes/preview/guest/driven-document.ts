// The first script in a hidden preview's frame: the same document, which also takes commands.
import { messageOf } from '../../../util/message-of.ts';
import type { Command } from '../messages.ts';
import type { Bridge } from './bridge.ts';
import { boot } from './boot.ts';
import { act } from './driver/act.ts';
import { look } from './driver/look.ts';
import { actUnattended } from './driver/unattended.ts';

const QUIET_MS = 25;
/** A page that polls or animates is never still. */
const MAX_SETTLE_MS = 1500;

const [later, now] = [setTimeout.bind(window), performance.now.bind(performance)];
let changes = 0;

async function settle(bridge: Bridge): Promise<void> {
  for (let [seen, deadline] = [-1, Infinity]; seen !== changes && now() < deadline;) {
    // What the step itself began is waited for, however long it takes.
    if (seen < 0) await bridge.idle();
    else await Promise.race([bridge.idle(), new Promise((resolve) => later(resolve, deadline - now()))]);
    [seen, deadline] = [changes, Math.min(deadline, now() + MAX_SETTLE_MS)];
    await new Promise((resolve) => later(resolve, QUIET_MS));
    if (bridge.isBusy) changes++;
  }
}

async function obey(command: Command, bridge: Bridge): Promise<unknown> {
  if (command.type === 'look') return look(bridge);
  if (command.type === 'settle') return settle(bridge);
  return act(command.step).catch((error: unknown) => ({ why: messageOf(error), mayPass: false }));
}

boot((bridge) => {
  actUnattended(bridge);
  new MutationObserver(() => changes++).observe(document, { subtree: true, childList: true });
  return (command) => obey(command, bridge);
});

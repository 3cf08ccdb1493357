import { test } from '@playwright/test';
import { keepsTheContract } from '../support/node-contract.ts';
import { openSandbox } from '../support/sandbox.ts';

test('StackBlitz’s own WebContainers keep the contract', async ({ page }) =>
  keepsTheContract(await openSandbox(page), 'webcontainer', 20));

import { test } from '@playwright/test';
import { keepsTheContract } from '../support/node-contract.ts';

test('StackBlitz’s own WebContainers keep the contract', ({ page }) => keepsTheContract(page, 'webcontainer', 20));

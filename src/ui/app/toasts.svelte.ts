import { messageOf } from '../../util/message-of.ts';

const SHOWN_MS = 4000;

interface Toast {
  text: string;
  isError: boolean;
  stays?: boolean;
  action?: { label: string; run: () => unknown };
}

class Toasts {
  current = $state.raw<Toast | null>(null);

  show(text: string): void {
    const toast = (this.current = { text, isError: false });
    setTimeout(() => {
      if (this.current === toast) this.current = null;
    }, SHOWN_MS);
  }

  /** For what the user must not miss. */
  showNotice(text: string, action?: Toast['action']): void {
    this.current = { text, isError: false, stays: true, action };
  }

  /** It stays on screen until the user dismisses it. */
  showError(error: unknown): void {
    this.current = { text: messageOf(error), isError: true, stays: true };
  }

  async act(): Promise<void> {
    const { action } = this.current ?? {};
    this.current = null;
    await this.showIfFails(() => action?.run());
  }

  /** Runs what the user asked for, and shows why if it fails. */
  async showIfFails(action: () => unknown): Promise<boolean> {
    try {
      await action();
      return true;
    } catch (error) {
      this.showError(error);
      return false;
    }
  }
}

export const toasts = new Toasts();

import { messageOf } from '../../util/message-of.ts';

const SHOWN_MS = 4000;

class Toasts {
  current = $state.raw<{ text: string; isError: boolean } | null>(null);

  show(text: string): void {
    const toast = (this.current = { text, isError: false });
    setTimeout(() => {
      if (this.current === toast) this.current = null;
    }, SHOWN_MS);
  }

  /** It stays on screen until the user dismisses it. */
  showError(error: unknown): void {
    this.current = { text: messageOf(error), isError: true };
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

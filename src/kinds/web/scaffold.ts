// The files that a new web project starts from, so that no tokens go on configuration.
import manifest from '../../../package.json' with { type: 'json' };

const ours = manifest.devDependencies;
const DEPENDENCIES = ['lucide-react', 'react', 'react-dom', 'react-router'] as const;
const TOOLS = [
  '@tailwindcss/vite',
  '@testing-library/dom',
  '@testing-library/jest-dom',
  '@testing-library/react',
  '@testing-library/user-event',
  '@types/node',
  '@types/react',
  '@types/react-dom',
  '@vitejs/plugin-react',
  'jsdom',
  'tailwindcss',
  'typescript',
  'vite',
  'vitest',
] as const;

/** The versions that the checks use. The types of Node are those of the version that they imitate. */
const rangesOf = (names: readonly (keyof typeof ours)[]): object =>
  Object.fromEntries(
    names.map((name) => [name, name === '@types/node' ? ours['types-node22'].replace(/.*@/, '') : ours[name]]),
  );

const MANIFEST = {
  name: 'app',
  private: true,
  type: 'module',
  scripts: { dev: 'vite', build: 'tsc && vite build', test: 'vitest run' },
  dependencies: rangesOf(DEPENDENCIES),
  devDependencies: rangesOf(TOOLS),
};

const TSCONFIG = `{
  "compilerOptions": {
    "target": "es2023",
    "module": "esnext",
    "moduleResolution": "bundler",
    "jsx": "react-jsx",
    "types": ["vite/client", "node"],
    "paths": { "@/*": ["./src/*"] },
    "strict": true,
    "allowImportingTsExtensions": true,
    "verbatimModuleSyntax": true,
    "skipLibCheck": true,
    "noEmit": true
  },
  "include": ["src", "server"]
}
`;

const VITE_CONFIG = `import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  plugins: [react(), tailwindcss()],
  resolve: { alias: { '@': '/src' } },
  server: { proxy: { '/api': 'http://localhost:3001' } },
  test: { environment: 'jsdom', setupFiles: './src/test-setup.ts' },
});
`;

const MAIN = `import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { BrowserRouter } from 'react-router';
import App from './App.tsx';
import './index.css';

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <BrowserRouter>
      <App />
    </BrowserRouter>
  </StrictMode>,
);
`;

const TEST_SETUP = `import '@testing-library/jest-dom/vitest';
import { cleanup } from '@testing-library/react';
import { afterEach } from 'vitest';

afterEach(() => {
  cleanup();
  if (typeof window !== 'undefined') localStorage.clear();
});
`;

const pageFor = (title: string): string => `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>${title}</title>
  </head>
  <body>
    <div id="root"></div>
    <script type="module" src="/src/main.tsx"></script>
  </body>
</html>
`;

export function scaffoldFor(title: string): [path: string, content: string][] {
  return Object.entries({
    '.gitignore': 'node_modules\ndist\n',
    'index.html': pageFor(title),
    'package.json': `${JSON.stringify(MANIFEST, null, 2)}\n`,
    'src/App.tsx': 'export default function App() {\n  return null;\n}\n',
    'src/index.css': "@import 'tailwindcss';\n",
    'src/main.tsx': MAIN,
    'src/test-setup.ts': TEST_SETUP,
    'tsconfig.json': TSCONFIG,
    'vite.config.ts': VITE_CONFIG,
  });
}

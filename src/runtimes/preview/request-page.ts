// An API has nothing for a person to click, so the preview shows a page of its own in place of what it cannot use.
import { headerOf, type Site, type SiteRequest, type SiteResponse } from '../../run/site.ts';
import pageStyle from './guest/request-page.css?raw';
import pageSource from './guest/request-page.ts?bundle';
import type { RequestPageData } from './messages.ts';
import { inlineScript } from './inline-script.ts';

const MAX_QUOTED_LENGTH = 2000;
const MAX_DOCS_LENGTH = 20_000;
const DOCS_FROM_CDN = /<script[^>]*\ssrc=["']https?:[^"']*(swagger-ui|redoc)/;
const DOCUMENT_IN_DOCS = /(?:\burl:\s*|\bspec-url=)["'](\/[^"']*)/;

function dataFor(site: Site, request: SiteRequest, response: SiteResponse): RequestPageData | null {
  if (request.method !== 'GET' || !headerOf(request, 'accept')?.startsWith('text/html')) return null;
  const { status, body } = response;
  const type = headerOf(response, 'content-type') ?? '';
  const text = new TextDecoder().decode(body.subarray(0, MAX_DOCS_LENGTH));
  if (type.includes('html')) {
    const openApi = DOCS_FROM_CDN.test(text) && DOCUMENT_IN_DOCS.exec(text)?.[1];
    return openApi
      ? { openApi, reason: 'The app’s own documentation page needs a CDN, which the preview cannot reach.' }
      : null;
  }
  const isNoPage = status === 404 || status === 405 || (status < 300 && type.includes('json'));
  if (request.url !== '/' || !isNoPage) return null;
  const reason = `The app has no web page at /. It answered with status ${status}:`;
  return { openApi: site.openApi, reason, answer: text.slice(0, MAX_QUOTED_LENGTH) };
}

function pageWith(data: RequestPageData): Uint8Array<ArrayBuffer> {
  const json = JSON.stringify(data).replaceAll('<', '\\u003c');
  return new TextEncoder().encode(
    `<!doctype html><html lang="en"><title>Requests</title><style>${pageStyle}</style>` +
      `<script type="application/json" id="data">${json}</script>${inlineScript(pageSource)}`,
  );
}

/** The status and the cookies stay the app's own. */
export function withRequestPage(site: Site): Site {
  return {
    ...site,
    async request(request) {
      const response = await site.request(request);
      const data = dataFor(site, request, response);
      if (!data) return response;
      const cookies = response.headers.filter(([name]) => name.toLowerCase() === 'set-cookie');
      return { status: response.status, headers: [['content-type', 'text/html'], ...cookies], body: pageWith(data) };
    },
  };
}

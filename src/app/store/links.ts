// A link is `reports/<id>/<expiry>/<signature>/<path>`. The signature lies in the path, not in a
// query, so that the report's relative addresses keep it.

import { createHmac, createPrivateKey, hkdfSync, timingSafeEqual } from 'node:crypto';

export const ROUTE = '/reports/';
export const REPORT_PAGE = 'report.html';

const LINK = /^([0-9a-f]{32})\/([1-9]\d{0,15})\/([\w-]{32})\/(.+)$/;

export interface Grant {
  id: string;
  expiresAt: number;
  path: string;
}

/** The same on every machine that has the App's key, however its text is written. */
export function deriveLinkKey(privateKey: string): Buffer {
  const secret = createPrivateKey(privateKey).export({ type: 'pkcs8', format: 'der' });
  return Buffer.from(hkdfSync('sha256', secret, '', 'lookgate report links 1', 32));
}

function signatureOf(key: Buffer, { id, expiresAt, path }: Grant): string {
  const hmac = createHmac('sha256', key).update(`${id}/${expiresAt}/${path}`);
  return hmac.digest('base64url').slice(0, 32);
}

/** Also escapes what would end a link in Markdown. */
function encodeSegment(segment: string): string {
  const escaped = (sign: string): string => `%${sign.charCodeAt(0).toString(16)}`;
  return encodeURIComponent(segment).replace(/[!'()*]/g, escaped);
}

function decodePath(path: string): string | undefined {
  try {
    return decodeURIComponent(path);
  } catch {
    return undefined;
  }
}

/** The link, from after the route. */
export function writeLink(key: Buffer, grant: Grant): string {
  const path = grant.path.split('/').map(encodeSegment).join('/');
  return `${grant.id}/${grant.expiresAt}/${signatureOf(key, grant)}/${path}`;
}

/**
 * What a link was signed for, even if it has expired. The page's signature opens all of its
 * report's files. Any other opens only its own, so a picture can be passed on without the report.
 */
export function readLink(key: Buffer, link: string): Grant | undefined {
  const [, id, expiry, signature, encoded = ''] = LINK.exec(link) ?? [];
  const path = decodePath(encoded);
  if (!id || !signature || !path) return undefined;
  const grant = { id, expiresAt: Number(expiry), path };
  const isSigned = [path, REPORT_PAGE].some((signed) => {
    const expected = signatureOf(key, { ...grant, path: signed });
    return timingSafeEqual(Buffer.from(expected), Buffer.from(signature));
  });
  return isSigned ? grant : undefined;
}

declare module 'proxy-from-env' {
  export function getProxyForUrl(url: Pick<URL, 'protocol' | 'host' | 'port'>): string;
}

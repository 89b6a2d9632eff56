/** One kind of news for all of the extension's contexts. `listen` returns the function that stops listening. */
export function newsChannel<News = void>(name: string) {
  let outgoing: BroadcastChannel | undefined;
  return {
    announce: (news: News): void => (outgoing ??= new BroadcastChannel(name)).postMessage(news),
    listen(listener: (news: News) => void): () => void {
      const channel = new BroadcastChannel(name);
      channel.onmessage = (event) => listener(event.data);
      return () => channel.close();
    },
  };
}

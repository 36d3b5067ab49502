import type { ComponentChildren, JSX } from "preact";
import type { Message } from "../../generated/uplane";
import { counted } from "./words";

/** More notes than this are folded away. */
const FEW_NOTES = 3;

/** One message, as the command would show it. The children are what can be done about it. */
function MessageItem({
  message,
  children,
}: {
  message: Message;
  children?: ComponentChildren;
}): JSX.Element {
  const { severity, code, located, quote, help } = message;
  return (
    <li class={`message ${severity}`}>
      <b>{code === "" ? severity : `${severity}[${code}]`}</b>: {located}
      {quote && (
        <pre>
          {quote.before.trimStart()}
          <mark>{quote.marked}</mark>
          {quote.after}
        </pre>
      )}
      {help !== undefined && <div class="faint">help: {help}</div>}
      {children}
    </li>
  );
}

/** The errors come first. `under` gives what can be done about a message. */
export function Messages<M extends Message>({
  messages = [],
  under,
}: {
  messages: M[] | undefined;
  under?: (message: M) => ComponentChildren;
}): JSX.Element {
  const {
    error = [],
    warning = [],
    note = [],
  } = Object.groupBy(messages, ({ severity }): Message["severity"] => severity);
  // The page's own notes say what became of the user's files, and so are never folded.
  const foldable = note.filter(({ code }) => code !== "");
  const folded = foldable.length > FEW_NOTES ? foldable : [];
  const list = (some: M[]): JSX.Element => (
    <ul class="messages">
      {some.map((message, index) => (
        <MessageItem key={index} message={message}>
          {under?.(message)}
        </MessageItem>
      ))}
    </ul>
  );
  return (
    <>
      {list([...error, ...warning, ...note.filter((own) => !folded.includes(own))])}
      {folded.length > 0 && (
        <details>
          <summary>{counted(folded.length, "note")}</summary>
          {list(folded)}
        </details>
      )}
    </>
  );
}

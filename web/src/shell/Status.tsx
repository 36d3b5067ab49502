import type { JSX } from "preact";
import { Messages } from "../shared/Messages";
import { type Notice, notices } from "../shared/notices";
import { isBusy, tasks } from "../shared/tasks";
import { interruptions } from "../worker/followed";

export function Notices(): JSX.Element {
  const all = [...interruptions.value, ...notices.value];
  return (
    <div class="notices" role="alert" hidden={all.length === 0}>
      <div>
        <Messages messages={all} under={(notice) => <OfferButton notice={notice} />} />
      </div>
      {notices.value.length > 0 && <button onClick={() => (notices.value = [])}>Dismiss</button>}
    </div>
  );
}

function OfferButton({ notice }: { notice: Notice }): JSX.Element | null {
  const { offer } = notice;
  if (!offer || offer.isOpen?.() === false) return null;
  const take = (): void => {
    notices.value = notices.value.filter((other) => other !== notice);
    offer.take();
  };
  return <button onClick={take}>{offer.label}</button>;
}

export function StatusBar(): JSX.Element {
  const [task] = tasks.value;
  return (
    <footer aria-busy={isBusy.value}>
      <span>Drop files anywhere on this page. Nothing leaves this machine.</span>
      {task && (
        <span class="task" role="status">
          {task.label}
          {task.share === undefined ? <progress key="unknown" /> : <progress value={task.share} />}
          <button onClick={() => task.stop()}>Stop</button>
        </span>
      )}
    </footer>
  );
}

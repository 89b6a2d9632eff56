import { NewCorporaFolder } from '../folders/NewCorporaFolder.tsx';

export const Welcome = () => (
  <ol class="welcome" aria-label="How to begin">
    <li class="card">
      <h2>Add a manual</h2>
      <p>
        Paste its address above and press Crawl. The browser asks once whether Offprint may read that site. Sites where
        you are signed in work too, and nothing is sent anywhere else.
      </p>
    </li>
    <li class="card">
      <h2>Or start from the page you are reading</h2>
      <p>
        Pin Offprint to the toolbar, from the browser’s puzzle-piece menu. Its button saves one page as Markdown, or
        crawls the section around it.
      </p>
    </li>
    <li class="card">
      <h2>Put it where your agent works</h2>
      <p>Download it as a zip, or save it to a folder of your project, which each update then keeps current.</p>
      <NewCorporaFolder />
    </li>
  </ol>
);

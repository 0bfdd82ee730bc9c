using System.Collections;
using UnityEngine;

// The knight walks, swings his sword and rests, over and over. This sample has not been run in Unity.
public class Knight : MonoBehaviour
{
    // In a game you would drag the prefab into a scene. This way the sample needs no scene.
    [RuntimeInitializeOnLoadMethod]
    static void Spawn()
    {
        var knight = Instantiate(Resources.Load<GameObject>("atlas.knight-sword"));
        knight.transform.localScale = new Vector3(8, 8, 1);
        knight.GetComponent<SpriteRenderer>().sprite.texture.filterMode = FilterMode.Point;
        knight.AddComponent<Knight>();
    }

    IEnumerator Start()
    {
        var animator = GetComponent<Animator>();
        while (true)
        {
            animator.Play("walk-E");
            yield return new WaitForSeconds(2);
            animator.Play("fire-E"); // it goes on to idle by itself
            yield return new WaitForSeconds(2);
        }
    }

    void OnFrameEvent(string eventName) => Debug.Log(eventName);
}
